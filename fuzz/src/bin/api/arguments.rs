//! Arguments of any shape from the fuzzer's bytes. Every pointer is NULL or valid for its length; all else may be wrong.

use libfuzzer_sys::arbitrary::Unstructured;

use crate::header::{Shape, Variable};

/// A live handle, and the name of its type.
pub type Handle = (&'static str, usize);

const WORDS: &str = "a|b|c|f|g||struct s|union u|s|s.b|v[]|v[1].c|t|int|%p|@g|7|int (*)(struct s, ...)|char[3:5]|\
    struct n { t a; };|{\"records\": [{\"name\": \"j\", \"kind\": \"union\", \"size\": 1, \"fields\": []}]}";

/// Most calls have several arguments, and succeed only if all are as plain as these.
const USUAL: [u64; 16] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4, 8, 16, 32, 64];

pub struct Arguments<'a, 'b> {
    pub bytes: &'a mut Unstructured<'b>,
    pub handles: &'a [Handle],
    /// All that the pointers point to.
    pub memory: Vec<Vec<u64>>,
    /// Where new handles will be written.
    pub outputs: Vec<(&'static str, *const usize)>,
    /// The handles that the function may change.
    pub changeable: Vec<Handle>,
}

impl Arguments<'_, '_> {
    pub fn byte(&mut self) -> usize {
        self.bytes.arbitrary::<u8>().unwrap().into()
    }

    fn integer(&mut self) -> u64 {
        match self.byte() {
            usual @ ..=207 => USUAL[usual % USUAL.len()],
            208..=239 => self.byte() as u64 % 32,
            240..=247 => 1 << (self.byte() % 64),
            248..=254 => u64::MAX >> (self.byte() % 64),
            _ => self.bytes.arbitrary().unwrap(),
        }
    }

    /// Zeroed memory with a NUL after it.
    pub fn allocate(&mut self, size: usize) -> *mut u8 {
        self.memory.push(vec![0; size / 8 + 1]);
        self.memory.last_mut().unwrap().as_mut_ptr().cast()
    }

    pub unsafe fn fill(&mut self, variable: &'static Variable, holder: *mut u8) {
        let value = match &variable.shape {
            Shape::Length => return,
            Shape::Struct(fields) => return fields[1..].iter().for_each(|field| unsafe { self.fill(field, holder) }),
            Shape::Integer | Shape::Character => self.integer(),
            Shape::TypeId => match self.byte() {
                any @ ..=79 => any as u64,
                of_the_prelude @ ..=247 => 22 + of_the_prelude as u64 % 12,
                _ => self.integer(),
            },
            Shape::Handle(name) => {
                let choice = self.byte();
                let mut live = self.handles.iter().rev().filter(|handle| handle.0 == name).cycle();
                let handle = live.nth(choice % 4).filter(|_| choice != 255);
                self.changeable.extend(handle.filter(|_| !variable.is_const));
                handle.map_or(0, |handle| handle.1 as u64)
            }
            Shape::Pointer(item) => {
                let (pointer, length) = unsafe { self.items(item, variable.length_at.is_some()) };
                if let Some(offset) = variable.length_at {
                    unsafe { holder.add(offset).cast::<u64>().write_unaligned(length) };
                }
                pointer as u64
            }
        };
        unsafe { holder.add(variable.offset).copy_from(value.to_le_bytes().as_ptr(), variable.size) };
    }

    unsafe fn items(&mut self, item: &'static Variable, has_length: bool) -> (*mut u8, u64) {
        let choice = self.byte();
        if choice >= 240 {
            return (std::ptr::null_mut(), if choice == 255 { self.integer() } else { 0 });
        }
        if let Shape::Character = item.shape {
            let length = choice.saturating_sub(200).min(self.bytes.len());
            let text =
                WORDS.split('|').cycle().take(200).nth(choice).map_or(self.bytes.bytes(length).unwrap(), str::as_bytes);
            let pointer = self.allocate(text.len());
            unsafe { pointer.copy_from(text.as_ptr(), text.len()) };
            return (pointer, text.len() as u64);
        }
        let count =
            if has_length { USUAL[choice % USUAL.len()].min(if item.size == 1 { 64 } else { 9 }) as usize } else { 1 };
        let declared = match (&item.shape, choice) {
            (Shape::Struct(_), 228..) => self.integer(),
            _ => item.size as u64,
        };
        let stride = item.size.max(declared.min(8192) as usize);
        let pointer = self.allocate(count * stride);
        for place in (0..count).map(|index| unsafe { pointer.add(index * stride) }) {
            match &item.shape {
                Shape::Handle(name) => self.outputs.push((name, place.cast())),
                _ if item.is_const => unsafe { self.fill(item, place) },
                _ => {}
            }
        }
        if matches!(item.shape, Shape::Struct(_)) && count > 0 {
            unsafe { pointer.cast::<u64>().write(declared) };
        }
        (pointer, count as u64)
    }
}
