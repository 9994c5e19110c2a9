//! Constant initialisers. The values are written into an image of the object by their access plans, and the image is
//! then cut along the LLVM type, so bit-fields, unions and byte orders need no rules here.

use std::ops::Range;

use super::image::{Image, Symbolic};
use super::{Builder, Cast, Constant, Emitter};
use crate::access::{Access, Element, Holds, Place, ValueKind};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::types::{Type, TypeId};
use crate::units::{ByteOrder, Bytes};

/// An array or a run of bytes that is longer than this is written as its data and the zeros between.
const LONGEST_WRITTEN_OUT: u64 = 1 << 16;

/// The value of one place in a constant.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Initializer<'a, V> {
    /// As [`Access::write`] takes it: an integer, extended to 128 bits, or a float's encoding.
    Integer(u128),
    /// An integer, extended to 128 bits. For a floating-point field it is converted, as in C, if it is at most 2^53.
    Number(u128),
    /// A number for a floating-point field of any format.
    Float(f64),
    /// As [`Access::write_bytes`] takes them. An array on bytes may be given fewer, and a flexible one any number.
    Bytes(&'a [u8]),
    /// The address of a global or a function, plus some bytes.
    Address(V, i64),
}

/// A constant and its type.
type Typed<V> = (V, IrType);

/// An aggregate whose parts are being made.
struct Open<V> {
    ty: TypeId,
    offset: Bytes,
    count: u64,
    parts: Vec<Typed<V>>,
    /// Every part has the type that the aggregate's own type gives it.
    conforms: bool,
}

fn exact_double(number: i128) -> Result<f64> {
    if number.unsigned_abs() > 1 << f64::MANTISSA_DIGITS {
        bail!(OutOfRange, "{number} may not be exact as a `double`");
    }
    Ok(number as f64)
}

impl<B: Builder> Emitter<'_, B> {
    /// A constant of type `ty` with these values, in order, and zero everywhere else. The places were looked up in `ty`.
    ///
    /// Its LLVM type is `ty`'s own wherever that can express it. It is a literal packed struct of the same bytes if a
    /// flexible array has elements, an address lies inside a union's bytes, or an array has over 65,536 elements.
    pub fn constant(&mut self, ty: TypeId, values: &[(Place, Initializer<'_, B::Value>)]) -> Result<B::Value> {
        let (size, mut image) = (self.context.layout(ty)?.size, Image::new(self.context.target().pointer_size()));
        for (index, (place, value)) in values.iter().enumerate() {
            self.write(&mut image, place, *value).map_err(|error| error.within(format_args!("value {index}")))?;
        }
        if image.end > size {
            return Ok(self.raw(&image, Bytes::ZERO..image.end).0);
        }
        Ok(self.cut(&image, ty).0)
    }

    fn write(&self, image: &mut Image<B::Value>, place: &Place, value: Initializer<'_, B::Value>) -> Result<()> {
        if !place.run_time_strides().is_empty() {
            bail!(Invalid, "a constant cannot have a run-time index");
        }
        let (mut access, start) = (place.access, place.bit_offset);
        let is_array = place.ty.is_some_and(|ty| matches!(self.context.types().get(ty), Type::Array { .. }));
        match value {
            Initializer::Address(base, offset) => {
                let holds_address = matches!(access.kind, ValueKind::Pointer | ValueKind::Signed | ValueKind::Unsigned);
                if !holds_address
                    || !start.is_whole_bytes()
                    || access.width != image.address_size.bits()
                    || access.is_swapped
                {
                    bail!(
                        Invalid,
                        "an address needs a field of a pointer's size that lies on bytes in the target's byte order"
                    );
                }
                let types = self.context.types();
                if self.context.target().signs_pointers()
                    && place.ty.is_some_and(|ty| IrType::points_to_function(types, ty))
                {
                    bail!(Unsupported, "on arm64e a function's address needs pointer authentication: sign it yourself");
                }
                let address_space = IrType::space_of_address_in(self.context.types(), place.ty);
                return image.write_address(start.bytes_down(), Symbolic { base, addend: offset, address_space });
            }
            Initializer::Bytes(bytes) if is_array && start.is_whole_bytes() => {
                let given = Bytes(bytes.len() as u64).bits();
                if given < access.width || access.width.is_zero() {
                    access =
                        Access { unit: given, shift: Default::default(), width: given, value_width: given, ..access };
                }
            }
            Initializer::Bytes(_) => {}
            _ if access.width.0 > 128 => {
                bail!(Invalid, "the field is not a scalar of at most 128 bits: give its bytes")
            }
            _ => {}
        }
        if let Initializer::Bytes(bytes) = value
            && bytes.len() as u64 != access.width.bytes_up().0
        {
            bail!(OutOfRange, "it has {} bytes, and the field has {}", bytes.len(), access.width.bytes_up());
        }
        image.write(access, start..start + access.width, |access, unit| match value {
            Initializer::Number(number) if matches!(access.kind, ValueKind::Float(_)) => {
                access.write_float(unit, exact_double(number.cast_signed())?)
            }
            Initializer::Integer(integer) | Initializer::Number(integer) => access.write(unit, integer),
            Initializer::Float(real) => access.write_float(unit, real),
            Initializer::Bytes(bytes) => access.write_bytes(unit, bytes),
            Initializer::Address(..) => unreachable!("an address is not written as bytes"),
        })
    }

    fn typed(&mut self, constant: Constant<B::Value>, ty: IrType) -> Typed<B::Value> {
        (self.builder.constant(constant), ty)
    }

    fn zero(&mut self, ty: IrType) -> Typed<B::Value> {
        self.typed(Constant::Zero(ty.clone()), ty)
    }

    fn packed(&mut self, parts: Vec<Typed<B::Value>>) -> Typed<B::Value> {
        let (values, elements) = parts.into_iter().unzip();
        let ty = IrType::Struct { is_packed: true, elements };
        self.typed(Constant::Aggregate(ty.clone(), values), ty)
    }

    fn address_constant(&mut self, Symbolic { base, addend: offset, .. }: Symbolic<B::Value>) -> B::Value {
        if offset == 0 { base } else { self.builder.constant(Constant::Offset(base, offset)) }
    }

    /// Some of the image as bytes, addresses and runs of zeros, whatever its type.
    fn raw(&mut self, image: &Image<B::Value>, Range { mut start, end }: Range<Bytes>) -> Typed<B::Value> {
        let mut parts = Vec::new();
        while start < end {
            let address = image.first_address(start..end);
            let (stop, data) = (address.map_or(end, |address| address.0), image.first_data(start..end).unwrap_or(end));
            let (part, size) = match address {
                Some((offset, address)) if offset == start => {
                    ((self.address_constant(address), IrType::Pointer(address.address_space)), image.address_size)
                }
                _ if data == stop || (data - start).0 > LONGEST_WRITTEN_OUT => {
                    (self.zero(IrType::bytes(data - start)), data - start)
                }
                _ => {
                    let size = (stop - start).min(Bytes(LONGEST_WRITTEN_OUT));
                    (self.typed(Constant::Bytes(image.read(start..start + size)), IrType::bytes(size)), size)
                }
            };
            parts.push(part);
            start += size;
        }
        if parts.len() == 1 { parts.remove(0) } else { self.packed(parts) }
    }

    /// Cuts the image along a type. The walk keeps its own stack, because input decides the depth.
    fn cut(&mut self, image: &Image<B::Value>, root: TypeId) -> Typed<B::Value> {
        let (types, storage) = (self.context.types(), self.context.tables().storage);
        let mut stack: Vec<Open<B::Value>> = Vec::new();
        let mut next = Element::whole(types, root);
        loop {
            let mut finished = self.begin(image, next, &mut stack);
            loop {
                let Some(open) = stack.last_mut() else { return finished.expect("the root is finished") };
                if let Some(part) = finished.take() {
                    open.conforms &= part.1 == storage.part(types, open.ty, open.parts.len() as u64).ir_type(types);
                    open.parts.push(part);
                }
                if (open.parts.len() as u64) < open.count {
                    next = storage.part(types, open.ty, open.parts.len() as u64);
                    next.offset += open.offset;
                    break;
                }
                finished = stack.pop().map(|open| self.close(image, open));
            }
        }
    }

    /// Makes a constant that has no parts, or else opens an aggregate.
    fn begin(
        &mut self,
        image: &Image<B::Value>,
        element: Element,
        stack: &mut Vec<Open<B::Value>>,
    ) -> Option<Typed<B::Value>> {
        let (types, storage) = (self.context.types(), self.context.tables().storage);
        let (range, ir_type) = (element.offset..element.offset + element.size, element.ir_type(types));
        if image.first_data(range.clone()).is_none() {
            return Some(self.zero(ir_type));
        }
        let is_bytes = matches!(&ir_type, IrType::Array(_, part) if **part == IrType::Int(8));
        match element.holds {
            Holds::Value(ty) if let Some(count) = storage.part_count(types, ty).filter(|_| !is_bytes) => {
                let is_too_long = count > LONGEST_WRITTEN_OUT && types.record(ty).is_none();
                if is_too_long
                    || (0..count).any(|index| image.splits_address(range.start + storage.part(types, ty, index).offset))
                {
                    return Some(self.raw(image, range));
                }
                stack.push(Open { ty, offset: range.start, count, parts: Vec::new(), conforms: true });
                None
            }
            _ => Some(self.scalar(image, range, ir_type)),
        }
    }

    fn close(&mut self, image: &Image<B::Value>, open: Open<B::Value>) -> Typed<B::Value> {
        let (types, offset) = (self.context.types(), open.offset);
        if open.conforms {
            let ty = IrType::in_memory(types, open.ty);
            return self
                .typed(Constant::Aggregate(ty.clone(), open.parts.into_iter().map(|part| part.0).collect()), ty);
        }
        // Literal structs inside each other would nest as deeply as the records do.
        self.raw(image, offset..offset + types.size(open.ty))
    }

    fn scalar(&mut self, image: &Image<B::Value>, range: Range<Bytes>, ty: IrType) -> Typed<B::Value> {
        let (size, order) = (range.end - range.start, self.context.target().byte_order());
        let integer = |range: Range<Bytes>| {
            let bytes = image.read(range);
            let push = |sum: u128, &byte: &u8| sum << 8 | u128::from(byte);
            if order == ByteOrder::Big { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
        };
        let constant = match (&ty, image.first_address(range.clone())) {
            (&IrType::Pointer(space), Some((_, address))) if space == address.address_space => {
                return (self.address_constant(address), ty);
            }
            (IrType::Int(_), Some((_, address))) if size == image.address_size => {
                Constant::Cast(Cast::PtrToInt, self.address_constant(address), ty.clone())
            }
            (&IrType::Int(bits), None) => Constant::Int(bits, integer(range)),
            (IrType::Pointer(_), None) => {
                Constant::Cast(Cast::IntToPtr, self.int(size.bits().0 as u32, integer(range)), ty.clone())
            }
            // LLVM keeps the first of the two doubles in the low half, in either byte order.
            (IrType::Float(FloatFormat::DoubleDouble), None) if order == ByteOrder::Big => {
                Constant::Float(FloatFormat::DoubleDouble, integer(range).rotate_left(64))
            }
            (&IrType::Float(format), None) => {
                Constant::Float(format, integer(range.start..range.start + format.size()))
            }
            (IrType::Vector(count, lane), None) if u64::from(*count) <= LONGEST_WRITTEN_OUT => {
                let step = Bytes(size.0 / u64::from(count.next_power_of_two()));
                let starts = (0..u64::from(*count)).map(|index| range.start + step * index);
                Constant::Aggregate(
                    ty.clone(),
                    starts.map(|start| self.scalar(image, start..start + step, (**lane).clone()).0).collect(),
                )
            }
            _ => return self.raw(image, range),
        };
        self.typed(constant, ty)
    }
}
