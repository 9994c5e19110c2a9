//! Chooses who preprocesses a text: nobody, our own preprocessor, or the platform's.

use super::driver::{Driver, advice};
use super::parser::Dialect;
use super::preprocess::{Expansion, Preprocessor, Rerun};
use super::preprocessor::{self, Attempt, Preprocessed};
use super::{check_length, directive, source};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result, error};
use crate::target::Target;

fn are_on_one_line(first: &Error, second: &Error) -> bool {
    first.position().zip(second.position()).is_some_and(|(a, b)| (&a.file, a.line) == (&b.file, b.line))
}

impl Preprocessor {
    /// What our own preprocessor gives the parser, for tests to compare with a compiler's output.
    #[doc(hidden)]
    pub fn own_output(&self, target: &Target, text: &str, file: &str) -> Result<String> {
        check_length(text, file)?;
        preprocessor::run(target, self, text, file).result.map(|preprocessed| preprocessed.text)
    }
}

impl Context {
    /// As [`Self::parse_c`], after preprocessing if the text needs it. `#include "..."` looks beside `file`.
    ///
    /// No program is run unless the text needs a system header, or a macro that only the compiler knows, or `preprocessor`
    /// names one.
    pub fn preprocess_and_parse_c(&mut self, text: &str, file: &str, preprocessor: &Preprocessor) -> Result<()> {
        check_length(text, file)?;
        source::check_language(file)?;
        preprocessor.check(self.target())?;
        if !preprocessor.has_definitions(self.target()) && !directive::needs_preprocessor(text) {
            return self.parse_c(text, file);
        }
        if let Some(program) = &preprocessor.program {
            return self.parse_with(Driver::named(self.target(), program)?, preprocessor, text, file);
        }
        if !cfg!(feature = "headers") {
            let driver = Driver::find(self.target()).ok_or_else(|| error!(Io, "{}", advice(self.target())))?;
            return self.parse_with(driver, preprocessor, text, file);
        }
        let Attempt { result, prefers_platform } = preprocessor::run(self.target(), preprocessor, text, file);
        if prefers_platform && let Some(driver) = Driver::find(self.target()) {
            return self.parse_with(driver, preprocessor, text, file);
        }
        // No GCC is installed whose version would count.
        let with_one_version = self.target().with_one_version().filter(|_| prefers_platform);
        let result =
            with_one_version.map_or(result, |target| preprocessor::run(&target, preprocessor, text, file).result);
        let error = match result {
            Ok(preprocessed) => match self.parse_preprocessed(preprocessed, file) {
                Err(error) if error.kind() != ErrorKind::Limit => error,
                result => return result,
            },
            Err(error) if matches!(error.kind(), ErrorKind::Syntax | ErrorKind::Unsupported) => error,
            Err(error) => return Err(error),
        };
        self.retry_with_platform(error, preprocessor, text, file)
    }

    fn parse_with(&mut self, driver: Driver, preprocessor: &Preprocessor, text: &str, file: &str) -> Result<()> {
        let expansion = preprocessor.run(&driver, self.target(), text, file)?;
        self.parse_expansion(expansion, Rerun::new(driver, preprocessor, text, file))
    }

    /// The text may use a name that only the real headers declare, or an extension of the real preprocessor's.
    fn retry_with_platform(&mut self, ours: Error, preprocessor: &Preprocessor, text: &str, file: &str) -> Result<()> {
        let Some(driver) = Driver::find(self.target()) else { return Err(ours) };
        let Ok(expansion) = preprocessor.run(&driver, self.target(), text, file) else { return Err(ours) };
        let result = self.parse_expansion(expansion, Rerun::new(driver, preprocessor, text, file));
        result.map_err(|theirs| if are_on_one_line(&ours, &theirs) { ours } else { theirs })
    }

    fn parse_preprocessed(&mut self, preprocessed: Preprocessed, file: &str) -> Result<()> {
        let (Preprocessed { text, source_map, warnings }, earlier) = (preprocessed, self.warnings().len());
        let correct = |error: &mut Error| error.position_mut().into_iter().for_each(|at| source_map.correct(at));
        if let Err(mut error) = self.parse(&text, file, Dialect::WithDefinitions, |parser| parser.translation_unit()) {
            correct(&mut error);
            return Err(error);
        }
        self.warnings_mut()[earlier..].iter_mut().for_each(correct);
        warnings.into_iter().for_each(|warning| self.warn(warning));
        self.keep_macros(text, None);
        Ok(())
    }

    fn parse_expansion(&mut self, expansion: Expansion, rerun: Rerun) -> Result<()> {
        let Expansion { text, lacks_c_library, warning } = expansion;
        let explain = |error: Error| match error.kind() {
            ErrorKind::Incomplete if lacks_c_library && error.message().contains("int_fast") => {
                error.within("this size depends on the C library, whose headers are not installed")
            }
            _ => error,
        };
        self.parse(&text, &rerun.file, Dialect::WithDefinitions, |parser| parser.translation_unit())
            .map_err(explain)?;
        warning.into_iter().for_each(|warning| self.warn(warning));
        self.keep_macros(text, Some(rerun));
        Ok(())
    }
}
