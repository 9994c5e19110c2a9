//! Errors and warnings, on standard error.

use std::io::Write;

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

fn print(level: Level<'_>, message: &str, position: Option<&abilayout::Position>) {
    let (title, details) = message.split_once('\n').unwrap_or((message, ""));
    let snippet = position.map(|position| {
        let annotation = AnnotationKind::Primary.span(position.highlight.clone());
        Snippet::source(&position.excerpt)
            .path(&position.file)
            .line_start(position.line as usize)
            .annotation(annotation)
    });
    let report = Renderer::styled().render(&[Group::with_title(level.primary_title(title)).elements(snippet)]);
    // If standard error is closed, there is nobody to tell.
    let _ = writeln!(anstream::stderr(), "{}", [report.as_str(), details].join("\n").trim_end());
}
