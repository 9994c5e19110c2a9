//! A placement as the bytes that the runtime puts in the registers and on the stack, and those that it expects back.

use abilayout::{ByteOrder, Context, FloatFormat, Location, Placement, Register, Site, Type, TypeId, Widening};

use super::image::{Image, inspect, literal};
use super::stub::Stub;

pub struct PlacedWriter<'a> {
    pub context: &'a Context,
    pub stub: &'a Stub,
}

/// The value of a normal number of 2, 4 or 8 bytes.
fn real(format: FloatFormat, bits: u64) -> f64 {
    match format {
        FloatFormat::Half => f64::from_bits((bits >> 15 << 63) | (((bits & 0x7fff) << 42) + ((1023 - 15) << 52))),
        FloatFormat::BFloat => f32::from_bits((bits as u32) << 16).into(),
        FloatFormat::Single => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

/// The x87 writes out the leading bit of a normal number.
fn x87_bits(real: f64) -> u128 {
    let bits = u128::from(real.to_bits());
    let exponent = (bits >> 52 & 0x7ff) + 16383 - 1023;
    (bits >> 63 << 79) | exponent << 64 | 1 << 63 | (bits & ((1 << 52) - 1)) << 11
}

impl PlacedWriter<'_> {
    fn is_big_endian(&self) -> bool {
        self.context.target().byte_order() == ByteOrder::Big
    }

    fn number(&self, bytes: &[u8]) -> u128 {
        let append = |number: u128, byte: &u8| number << 8 | u128::from(*byte);
        if self.is_big_endian() { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    }

    fn whole(&self, number: u128, size: usize) -> Image {
        let mut bytes = number.to_le_bytes()[..size].to_vec();
        if self.is_big_endian() {
            bytes.reverse();
        }
        Image { bytes, data: vec![0xff; size] }
    }

    fn widened(&self, image: Image, widening: Widening) -> Image {
        let (number, bits) = (self.number(&image.bytes), 8 * image.bytes.len());
        let real = || real(if bits == 32 { FloatFormat::Single } else { FloatFormat::Double }, number as u64);
        let wide = match widening {
            Widening::Sign(_) if number >> (bits - 1) == 0 => number,
            Widening::Sign(_) | Widening::Ones(_) => number | u128::MAX << bits,
            Widening::Float(FloatFormat::X87) => x87_bits(real()),
            Widening::Float(FloatFormat::M68881) => x87_bits(real()) >> 64 << 80 | u128::from(x87_bits(real()) as u64),
            Widening::Float(_) => real().to_bits().into(),
            _ => number,
        };
        let whole = self.whole(wide, widening.size().0 as usize);
        // A record of only unnamed bit-fields has nothing to extend.
        if image.data.iter().any(|&data| data != 0) {
            whole
        } else {
            Image { data: vec![0; whole.bytes.len()], ..whole }
        }
    }

    /// An argument for `...` as the type `to`, which C promotes it to.
    pub fn promoted(&self, image: &Image, from: TypeId, to: TypeId) -> Image {
        use abilayout::Builtin::*;
        let size = self.context.layout(to).unwrap().size;
        let from = if let Type::Atomic(plain) = inspect(self.context, from) { plain } else { from };
        let format = match inspect(self.context, from) {
            _ if size.0 as usize == image.bytes.len() => return image.clone(),
            Type::Builtin(Float) => FloatFormat::Single,
            Type::Builtin(BFloat16) => FloatFormat::BFloat,
            Type::Builtin(Float16 | Fp16) => FloatFormat::Half,
            _ if self.context.locate(from, "").unwrap().access.is_signed() => {
                return self.widened(image.clone(), Widening::Sign(size));
            }
            _ => return self.widened(image.clone(), Widening::Zero(size)),
        };
        self.whole(real(format, self.number(&image.bytes) as u64).to_bits().into(), 8)
    }

    /// Whether `size` bytes that are widened from `narrow` are on the stack, and their offset there or in the state.
    fn position(&self, site: Site, narrow: usize, size: usize) -> (bool, usize) {
        match site {
            Site::Stack(offset) => (true, offset.0 as usize - if self.is_big_endian() { size - narrow } else { 0 }),
            Site::Register(register, shift) => {
                let ((start, width), below) = (self.stub.find(register.name), shift.0 as usize / 8);
                assert!(below + size <= width, "{size} bytes do not fit {}", register.name);
                (false, start + if self.is_big_endian() { width - size - below } else { below })
            }
        }
    }

    fn patch(&self, site: Site, narrow: usize, image: &Image) -> String {
        let (size, (is_on_stack, at)) = (image.bytes.len(), self.position(site, narrow, image.bytes.len()));
        format!(
            "{{{}, {at}, {size}, \"{}\", \"{}\"}},\n",
            u8::from(is_on_stack),
            literal(&image.bytes),
            literal(&image.data)
        )
    }

    /// The address of the value at `index`.
    fn address_patch(&self, site: Site, index: usize, align: u64) -> String {
        let size = self.context.target().pointer_size().0 as usize;
        let (is_on_stack, at) = self.position(site, size, size);
        format!("{{{}, {at}, {size}, 0, 0, {index}, {align}}},\n", u8::from(is_on_stack))
    }

    fn location_patch(&self, location: &Location, index: usize, image: &Image) -> String {
        if let Some(align) = location.address_align {
            let sizes = location.widening.map(|widening| widening.size().0 as usize);
            let zeros = sizes.map(|size| self.patch(location.site, size, &self.whole(0, size)));
            return zeros.unwrap_or_default() + &self.address_patch(location.site, index, align.bytes().0);
        }
        let range = location.offset.0 as usize..(location.offset + location.size).0 as usize;
        let part = Image { bytes: image.bytes[range.clone()].to_vec(), data: image.data[range.clone()].to_vec() };
        let wide = location.widening.into_iter().fold(part, |part, widening| self.widened(part, widening));
        self.patch(location.site, range.len(), &wide)
    }

    /// Defines the `struct placed` of this name. `images` are the result and the arguments, as they travel.
    pub fn source(&self, name: &str, placement: &Placement, images: &[Image]) -> String {
        let in_register = |register: &'static Register| Site::Register(register, abilayout::Bits::ZERO);
        let (mut before, mut after) = (String::new(), String::new());
        for (index, value) in [&placement.result].into_iter().chain(&placement.arguments).enumerate() {
            for location in &value.locations {
                let is_returned = index == 0 && location.address_align.is_none();
                *if is_returned { &mut after } else { &mut before } +=
                    &self.location_patch(location, index, &images[index]);
            }
        }
        if let Some((register, number)) = placement.variadic_register {
            let size = self.stub.find(register.name).1;
            before += &self.patch(in_register(register), size, &self.whole(number.into(), size));
        }
        after.extend(placement.returned_address.map(|register| self.address_patch(in_register(register), 0, 0)));

        // The callee checks the arguments, so only a result could have data that nothing looks at.
        let is_located = |byte: u64| {
            placement.result.locations.iter().any(|at| (at.offset.0..(at.offset + at.size).0).contains(&byte))
        };
        let is_complete = images[0].data.iter().zip(0..).all(|(&data, byte)| data == 0 || is_located(byte));
        let (size, align, pops) = (placement.stack_size, placement.stack_align, placement.callee_pops);
        // AVR's stack pointer points to the free byte that the return address takes.
        let size = size.0.max(self.context.target().triple().starts_with("avr").into());
        format!(
            "static const struct patch {name}_before[] = {{\n{before}{{0}}}}, {name}_after[] = {{\n{after}{{0}}}};\n\
             static const struct placed {name} = {{{name}_before, {name}_after, {size}, {align}, {}, {pops}, {}}};\n",
            self.stub.bias,
            u8::from(is_complete)
        )
    }
}
