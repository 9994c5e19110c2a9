//! Errors and warnings, on standard error.

use std::io::Write;

use abilayout::{printable, printable_message};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub enum Failure {
    Library(abilayout::Error),
    Message(String),
    /// The arguments do not go together.
    Usage(&'static str),
    Output(std::io::Error),
}

impl From<abilayout::Error> for Failure {
    fn from(error: abilayout::Error) -> Self {
        Self::Library(error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(cause: std::io::Error) -> Self {
        Self::Output(cause)
    }
}

pub fn failure(failure: &Failure) {
    match failure {
        Failure::Library(error) => print(Level::ERROR, error.message(), error.position()),
        Failure::Message(message) => print(Level::ERROR, message, None),
        Failure::Usage(message) => {
            print(Level::ERROR, &format!("{message}\nFor more information, try '--help'."), None)
        }
        Failure::Output(cause) => print(Level::ERROR, &format!("cannot write the output: {cause}"), None),
    }
}

pub fn warning(message: &str, position: Option<&abilayout::Position>) {
    print(Level::WARNING, message, position);
}

/// The warnings of a binary, which may give thousands of records the same one.
pub fn repetitive_warnings(warnings: &[abilayout::Error]) {
    abilayout::words::once_each(warnings.iter().map(abilayout::Error::message)).iter().for_each(|it| warning(it, None));
}

fn print(level: Level<'_>, message: &str, position: Option<&abilayout::Position>) {
    let message = printable_message(message);
    let (title, details) = message.split_once('\n').unwrap_or((&message, ""));
    let snippet = position.map(|position| {
        // Each character that is escaped moves the highlight. The renderer expands tabs.
        let shown = |end: usize| position.excerpt[..end].split('\t').map(printable).collect::<Vec<_>>().join("\t");
        let highlight = shown(position.highlight.start).len()..shown(position.highlight.end).len();
        Snippet::source(shown(position.excerpt.len()))
            .path(printable(&position.file))
            .line_start(position.line as usize)
            .annotation(AnnotationKind::Primary.span(highlight))
    });
    let report = Renderer::styled().render(&[Group::with_title(level.primary_title(title)).elements(snippet)]);
    // If standard error is closed, there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{}", [report.as_str(), details].join("\n").trim_end());
}
