//! Cuts a failing random call down to a small one: it drops values and members, one at a time, while the call still fails.

use super::program::{Call, Program};

/// One call, and the lines of a generated header that it needs.
#[derive(Clone)]
pub struct Case {
    definitions: Vec<String>,
    /// The result, the named parameters, and then the arguments for `...`.
    types: Vec<String>,
    named: usize,
    is_variadic: bool,
    convention: &'static str,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The name that a line of a generated header defines, such as `s12` or `v3`.
fn defined_name(line: &str) -> Option<&str> {
    let head = line.split(" {").next()?;
    let head = if line.starts_with("typedef") { head.split(" __attribute__").next()? } else { head };
    head.split(' ').next_back().filter(|_| line.starts_with("typedef") || line.contains('{'))
}

fn mentions(text: &str, name: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

/// A record's line without each of its members in turn, and without its attribute.
fn smaller_records(line: &str) -> Vec<String> {
    let (Some(open), Some(close)) = (line.find('{'), line.rfind('}')) else { return Vec::new() };
    let (mut smaller, mut start, mut depth) = (Vec::new(), open + 1, 0);
    for (at, c) in line[..close].char_indices().skip(open + 1) {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if c == ';' && depth == 0 {
            smaller.push([&line[..start], &line[at + 1..]].concat());
            start = at + 1;
        }
    }
    // A flexible array needs a member before it.
    smaller.retain(|line| !line.contains("[]") || line.split("[]").next().unwrap().contains("; "));
    smaller.extend((line.len() > close + 2).then(|| [&line[..=close], ";"].concat()));
    smaller
}

impl Case {
    pub fn new(program: &Program, call: &Call) -> Self {
        let signature = program.function(call).signature();
        Self {
            definitions: program.header.lines().map(str::to_owned).collect(),
            types: program.values(call).iter().map(|&ty| program.context.type_name(ty).unwrap()).collect(),
            named: signature.parameters.len(),
            is_variadic: signature.is_variadic,
            convention: if signature.convention == abilayout::Convention::C { "" } else { signature.convention.name() },
        }
        .without_unused_definitions()
    }

    fn without_unused_definitions(mut self) -> Self {
        let mut used = self.types.join(" ");
        self.definitions.reverse();
        self.definitions.retain(|line| {
            let is_used = defined_name(line).is_some_and(|name| mentions(&used, name));
            used.extend([" ", if is_used { line } else { "" }]);
            is_used
        });
        self.definitions.reverse();
        self
    }

    /// Its header. `suffix` is added to every name that it defines.
    pub fn header(&self, suffix: &str) -> String {
        let (named, extra) = self.types[1..].split_at(self.named);
        let (dots, extra) = (if self.is_variadic { ", ..." } else { "" }, extra.join(", "));
        let attribute =
            if self.convention.is_empty() { String::new() } else { format!(" __attribute__(({}))", self.convention) };
        let named = if named.is_empty() { "void".to_owned() } else { named.join(", ") };
        let mut text = format!("{}\n{} f({named}{dots}){attribute};\n", self.definitions.join("\n"), self.types[0]);
        if !extra.is_empty() {
            text += &format!("typedef void f{suffix}_extra({extra});\n");
        }
        let own: Vec<_> =
            self.definitions.iter().filter_map(|line| defined_name(line)).chain(["f", "PLAIN", "TINY"]).collect();
        let rename = |word: &str| {
            let name = word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            if own.contains(&name) { [name, suffix, &word[name.len()..]].concat() } else { word.to_owned() }
        };
        words(&text).map(rename).collect()
    }

    /// Every case that is one step smaller.
    fn smaller(&self) -> Vec<Self> {
        let mut cases = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| {
            let mut case = self.clone();
            change(&mut case);
            cases.push(case.without_unused_definitions());
        };
        for index in (1..self.types.len()).filter(|&index| !(self.is_variadic && self.named == 1 && index == 1)) {
            add(&|case| (_, case.named) = (case.types.remove(index), case.named - usize::from(index <= case.named)));
        }
        for (index, plain) in (0..self.types.len()).map(|index| (index, if index == 0 { "void" } else { "long" })) {
            if ![plain, "double"].contains(&self.types[index].as_str()) {
                add(&|case| case.types[index] = plain.to_owned());
            }
        }
        for (index, line) in self.definitions.iter().enumerate().filter(|(_, line)| !line.starts_with("enum")) {
            smaller_records(line).iter().for_each(|smaller| add(&|case| case.definitions[index].clone_from(smaller)));
        }
        cases
    }

    /// `failing` runs a header of several cases, and gives the names of the functions that fail.
    pub fn shrink(mut self, is_valid: impl Fn(&str) -> bool, failing: impl Fn(&str) -> Vec<String>) -> Self {
        loop {
            let mut cases = self.smaller();
            cases.retain(|case| is_valid(&case.header("")));
            let header: String = cases.iter().zip(0..).map(|(case, index)| case.header(&format!("_{index}"))).collect();
            let numbers = if cases.is_empty() { Vec::new() } else { failing(&header) };
            let still_failing = numbers.iter().map(|name| &cases[name[2..].parse::<usize>().unwrap()]);
            match still_failing.min_by_key(|case| case.header("").len()) {
                Some(smallest) => self = smallest.clone(),
                None => return self,
            }
        }
    }
}
