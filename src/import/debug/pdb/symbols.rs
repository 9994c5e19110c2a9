//! CodeView's symbol records, as far as they give a name a type.

use gimli::Reader as _;
use hashbrown::HashMap;

use super::leaves::{Index, next_record, slice, text};

const S_UDT: u16 = 0x1108;
const S_LDATA32: u16 = 0x110c;
const S_GDATA32: u16 = 0x110d;
const S_PUB32: u16 = 0x110e;
const S_LPROC32: u16 = 0x110f;
const S_GPROC32: u16 = 0x1110;
const S_GTHREAD32: u16 = 0x1113;
const S_LPROC32_ID: u16 = 0x1146;
const S_GPROC32_ID: u16 = 0x1147;

/// An offset, and the number of a section. An object file has zeros here.
type Address = (u32, u16);

/// A function or a variable.
pub(super) struct Symbol {
    /// As in the source, with its scopes.
    pub name: String,
    /// In an object file, a function's is its id, which leads to its type.
    pub ty: Index,
    pub is_function: bool,
    pub is_external: bool,
    pub address: Address,
}

#[derive(Default)]
pub(super) struct Symbols {
    pub all: Vec<Symbol>,
    /// The names that the linker had for each address.
    pub public: HashMap<Address, Vec<String>>,
}

impl Symbols {
    pub fn add(&mut self, records: &[u8]) -> gimli::Result<()> {
        let mut list = slice(records);
        while !list.is_empty() {
            let (kind, mut rest) = next_record(&mut list)?;
            let is_function = matches!(kind, S_LPROC32 | S_GPROC32 | S_LPROC32_ID | S_GPROC32_ID);
            if is_function {
                // Three links to other symbols, the length of the code, and the bounds of its body.
                rest.skip(24)?;
            } else if !matches!(kind, S_LDATA32 | S_GDATA32 | S_GTHREAD32 | S_PUB32) {
                continue;
            }
            let (ty, address) = (rest.read_u32()?, (rest.read_u32()?, rest.read_u16()?));
            rest.skip(is_function.into())?;
            let name = String::from_utf8_lossy(text(&mut rest)?).into_owned();
            let is_external = !matches!(kind, S_LDATA32 | S_LPROC32 | S_LPROC32_ID);
            match kind {
                S_PUB32 => self.public.entry(address).or_default().push(name),
                _ => self.all.push(Symbol { name, ty, is_function, is_external, address }),
            }
        }
        Ok(())
    }

    /// The names that a binary can export a symbol under. In C++ that is the mangled one at its address, where the
    /// linker has not folded several functions with one code and one name.
    pub fn linker_names<'a>(&'a self, symbol: &'a Symbol) -> [Option<&'a str>; 2] {
        let own = symbol.name.rsplit("::").next().unwrap_or_default();
        let mangled = self.public.get(&symbol.address).into_iter().flatten().filter(|name| name.starts_with('?'));
        // The names of operators, constructors and templates start with `??`, and are not spelt out.
        let has_name = |name: &&String| name.starts_with("??") || name[1..].split('@').next() == Some(own);
        let mut mangled = mangled.filter(has_name);
        [Some(&symbol.name), mangled.next().filter(|_| mangled.next().is_none()).map(String::as_str)]
    }
}

/// The type and the name of each typedef.
pub(super) fn typedefs(records: &[u8]) -> gimli::Result<Vec<(Index, &[u8])>> {
    let (mut list, mut found) = (slice(records), Vec::new());
    while !list.is_empty() {
        if let (S_UDT, mut rest) = next_record(&mut list)? {
            found.push((rest.read_u32()?, text(&mut rest)?));
        }
    }
    Ok(found)
}
