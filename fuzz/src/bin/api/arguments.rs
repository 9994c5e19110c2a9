//! Arguments of any shape from the fuzzer's bytes. Every pointer is NULL or valid for its length; all else may be wrong.

use libfuzzer_sys::arbitrary::Unstructured;

use crate::header::{Shape, Variable};

/// A live handle, and the name of its type.
pub type Handle = (&'static str, usize);

const WORDS: &str =
    "a|b|c|f|g||struct s|union u|s.b|v[]|v[1].c|t|int|%p|@g|7|int (*)(struct s, ...)|char[3:5]|struct n { t a; };";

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

    /// Mostly small, as ids, indices and constants are.
    fn integer(&mut self) -> u64 {
        match self.byte() {
            small @ ..=127 => small as u64,
            power @ ..=191 => 1 << (power - 128),
            power @ ..=254 => u64::MAX >> (power - 192),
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
            let length = choice.saturating_sub(WORDS.split('|').count()).min(self.bytes.len());
            let text = WORDS.split('|').nth(choice).map_or(self.bytes.bytes(length).unwrap(), str::as_bytes);
            let pointer = self.allocate(text.len());
            unsafe { pointer.copy_from(text.as_ptr(), text.len()) };
            return (pointer, text.len() as u64);
        }
        let count = if has_length { choice % if item.size == 1 { 64 } else { 12 } } else { 1 };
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
