//! The machine of raw BTF, which has no header to name one.

use gimli::RunTimeEndian;

use super::Btf;
use super::table::{Entry, Table, Tag};
use crate::error::Result;
use crate::import::debug::binary::Machine;
use crate::target::Target;
use crate::units::{ByteOrder, Bytes};

/// For each architecture of Linux, a member of `struct pt_regs` that no other has.
const KERNELS: &[(&[u8], &[&str])] = &[
    (b"orig_ax", &["x86_64-linux-gnu", "i686-linux-gnu"]),
    (b"orig_x0", &["aarch64-linux-gnu", "aarch64_be-linux-gnu"]),
    (b"uregs", &["armv7-linux-gnueabi", "armebv7-linux-gnueabi"]),
    (b"badaddr", &["riscv64-linux-gnu", "riscv32-linux-gnu"]),
    (b"csr_era", &["loongarch64-linux-gnu"]),
    (b"orig_gpr3", &["powerpc64le-linux-gnu", "powerpc64-linux-gnu", "powerpc-linux-gnu"]),
    (b"orig_gpr2", &["s390x-linux-gnu"]),
    (b"tstate", &["sparcv9-linux-gnu"]),
];

impl Btf {
    /// `chosen` is the user's target, which settles the size of a pointer where no `long` does.
    pub fn machine(&self, chosen: Option<&Target>) -> Result<Machine> {
        let table = &*self.units[0].table;
        let order = if table.endian == RunTimeEndian::Little { ByteOrder::Little } else { ByteOrder::Big };
        let pointer = table.size_of_long().or(chosen.map(Target::pointer_size)).unwrap_or_else(|| table.pointer_room());
        let registers = table.register_names();
        let triples = KERNELS.iter().filter(|row| registers.contains(&row.0)).flat_map(|row| row.1);
        let mut targets = triples.filter_map(|triple| Target::new(triple).ok());
        match targets.find(|target| target.byte_order() == order && target.pointer_size() == pointer) {
            Some(target) => Ok(Machine::plain(target)),
            None => Machine::unnamed(order, pointer),
        }
    }
}

impl Table {
    fn size_of_long(&self) -> Option<Bytes> {
        const NAMES: [&[u8]; 4] = [b"long", b"long int", b"unsigned long", b"long unsigned int"];
        let is_long = |it: &Entry<'_>| self.bytes(it.name).is_some_and(|it| NAMES.contains(&it));
        self.entries(&[Tag::Int]).map(|row| row.1).find(is_long).map(|long| Bytes(long.size_or_type.into()))
    }

    /// Eight bytes, unless a struct leaves a pointer less.
    fn pointer_room(&self) -> Bytes {
        let is_tight = |record: Entry<'_>| {
            let start = |[.., offset]: [u32; 3]| u64::from(if record.flag { offset & 0xff_ffff } else { offset });
            let ends = record.rows().skip(1).map(start).chain([u64::from(record.size_or_type) * 8]);
            let is_pointer = |ty| self.entry(ty).is_some_and(|entry| entry.tag == Tag::Pointer);
            record.rows().zip(ends).any(|(member, end)| is_pointer(member[1]) && end < start(member) + 64)
        };
        Bytes(if self.entries(&[Tag::Struct]).any(|(_, entry)| is_tight(entry)) { 4 } else { 8 })
    }

    /// The members of `struct pt_regs`, with those of its anonymous members.
    fn register_names(&self) -> Vec<&[u8]> {
        const MOST_RECORDS: usize = 64;
        let is_record = |entry: &Entry<'_>| matches!(entry.tag, Tag::Struct | Tag::Union);
        let mut records = self.entries(&[Tag::Struct]).map(|row| row.1);
        let mut pending = Vec::from_iter(records.find(|entry| self.bytes(entry.name) == Some(b"pt_regs")));
        let mut names = Vec::new();
        for _ in 0..MOST_RECORDS {
            let Some(record) = pending.pop() else { break };
            for [name, ty, _] in record.rows() {
                names.extend(self.bytes(name));
                pending.extend(self.entry(ty).filter(|inner| name == 0 && is_record(inner)));
            }
        }
        names
    }
}
