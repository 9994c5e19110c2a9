//! A binary as FILE: its debug information is indexed, and only the types that are named are imported.

use std::io::{IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use abilayout::{Context, DebugInfo, DebugOptions, ErrorKind, Progress, Target, TypeId};

use crate::input::{self, Options};
use crate::report::{self, Failure};

/// FILE's bytes, unless it is a binary, which is mapped instead.
pub enum Contents {
    Text(Vec<u8>),
    Binary(Box<DebugInfo>),
}

impl Options {
    pub fn open(&self, path: &Path) -> Result<Contents, Failure> {
        self.open_with(path, DebugOptions::default())
    }

    pub fn open_even_if_stripped(&self, path: &Path) -> Result<Contents, Failure> {
        let mut options = DebugOptions::default();
        options.accepts_stripped = true;
        self.open_with(path, options)
    }

    fn open_with(&self, path: &Path, mut options: DebugOptions) -> Result<Contents, Failure> {
        options.directories = self.debug_directories.clone();
        options.target = self.targets.first().map(|triple| Target::new(triple)).transpose()?;
        if std::io::stderr().is_terminal() {
            let meter = Mutex::new(Meter { next: Instant::now() + Meter::PATIENCE, is_drawn: false });
            options.progress = Some(Box::new(move |progress| meter.lock().iter_mut().for_each(|it| it.show(progress))));
        }
        // A pipe can be read only once, and cannot be mapped.
        let mut start = Vec::new();
        let is_file = path != Path::new("-") && path.is_file();
        if is_file
            && std::fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok()
            && DebugInfo::is_binary(&start)
        {
            return Ok(Contents::Binary(DebugInfo::open_with(path, options)?.into()));
        }
        Ok(match input::read(path)? {
            bytes if DebugInfo::is_binary(&bytes) => {
                Contents::Binary(DebugInfo::from_bytes(bytes, path, options)?.into())
            }
            bytes => Contents::Text(bytes),
        })
    }

    /// Reads FILE and finds the named types in it. With no names, a binary gives all its records.
    pub fn load_types(&self, path: &Path, names: &[String]) -> Result<(Context, Vec<TypeId>), Failure> {
        self.types_in(&self.open(path)?, path, names)
    }

    /// Reads FILE for its functions, which only a text declares.
    pub fn load_functions(&self, path: &Path) -> Result<Context, Failure> {
        match self.open(path)? {
            Contents::Text(bytes) => self.parse(&bytes, path),
            Contents::Binary(_) => Err(Failure::Message(format!(
                "{} is a binary, and its functions are not read: debug information omits some of what decides a call",
                path.display()
            ))),
        }
    }

    pub fn types_in(
        &self,
        contents: &Contents,
        path: &Path,
        names: &[String],
    ) -> Result<(Context, Vec<TypeId>), Failure> {
        let info = match contents {
            Contents::Binary(info) => info,
            Contents::Text(bytes) => {
                let mut context = self.parse(bytes, path)?;
                let types = names.iter().map(|name| input::find_type(&mut context, name)).collect::<Result<_, _>>()?;
                return Ok((context, types));
            }
        };
        let mut context = Context::new(self.target(Some(info.target().clone()))?);
        if names.is_empty() {
            context.import_records(info)?;
        }
        let types = names.iter().map(|name| import(&mut context, info, name)).collect::<Result<_, _>>()?;
        report::repetitive_warnings(context.warnings());
        Ok((context, types))
    }
}

impl Contents {
    /// Any type that a record of this file can mention: one that is only declared or is built in too.
    pub fn mentioned_type(&self, context: &mut Context, name: &str) -> Result<TypeId, Failure> {
        let found = match self {
            Self::Binary(info) => import(context, info, name),
            Self::Text(_) => input::find_type(context, name),
        };
        let Err(Failure::Library(error)) = found else { return found };
        let is_tag = ["struct ", "union ", "enum "].iter().any(|keyword| name.starts_with(keyword));
        match context.find_type(name) {
            _ if error.kind() == ErrorKind::Ambiguous => Err(error.into()),
            Ok(declared) => Ok(declared),
            // To parse a tag would declare it.
            Err(_) if is_tag && !name.contains('*') => Err(error.into()),
            Err(_) => Ok(context.parse_type(name).map_err(|_| error)?),
        }
    }
}

/// A type by its name, or an array of one such as `struct point[4]`.
fn import(context: &mut Context, info: &DebugInfo, name: &str) -> Result<TypeId, Failure> {
    let (mut element, mut counts) = (name.trim_end(), Vec::new());
    while let Some((rest, count)) = element.strip_suffix(']').and_then(|rest| rest.rsplit_once('['))
        && let Ok(count) = count.trim().parse()
    {
        counts.push(count);
        element = rest.trim_end();
    }
    let found = match context.import_type(info, element) {
        Err(error) if error.kind() == ErrorKind::NotFound && !counts.is_empty() => {
            context.parse_type(element).map_err(|_| error)
        }
        found => found,
    };
    Ok(counts.into_iter().try_fold(found?, |element, count| context.array(element, Some(count)))?)
}

/// A line on the terminal that appears once work has taken a while, and is erased when its stage ends.
struct Meter {
    next: Instant,
    is_drawn: bool,
}

impl Meter {
    const PATIENCE: Duration = Duration::from_millis(250);
    const INTERVAL: Duration = Duration::from_millis(100);

    fn show(&mut self, Progress { stage, done, total, .. }: Progress) {
        if done == total {
            self.erase();
        } else if Instant::now() >= self.next {
            let _ = write!(
                std::io::stderr(),
                "\r\x1b[K{stage} debug information: {}% ({done} of {total})",
                done * 100 / total
            );
            (self.next, self.is_drawn) = (Instant::now() + Self::INTERVAL, true);
        }
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = write!(std::io::stderr(), "\r\x1b[K");
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.erase();
    }
}
