//! Loads, stores and copies of whole values as scalar operations. Only we know which elements are padding.

use std::ops::Range;

use super::{Address, Builder, Constant, Emitter, Op};
use crate::access::Holds;
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::limits;
use crate::types::TypeId;
use crate::units::Bytes;

/// A part of a value that is data and has no parts of its own.
pub(super) struct Scalar {
    /// The indices that `extractvalue` takes.
    path: Vec<u32>,
    pub bytes: Range<Bytes>,
    pub ty: IrType,
}

impl<B: Builder> Emitter<'_, B> {
    /// Loads a value of its type in memory. Its padding is zero: once stored, `poison` would spoil a wider load.
    pub fn load_aggregate(&mut self, ty: TypeId, from: Address<B::Value>) -> Result<B::Value> {
        let scalars = self.scalars(ty, true)?;
        let zero = self.builder.constant(Constant::Zero(IrType::in_memory(self.context.types(), ty)));
        Ok(self.load_scalars(zero, &scalars, from))
    }

    /// Stores a value of its type in memory, and leaves the padding alone.
    pub fn store_aggregate(&mut self, ty: TypeId, to: Address<B::Value>, aggregate: B::Value) -> Result<()> {
        self.scalars(ty, true).map(|scalars| self.store_scalars(aggregate, &scalars, to, |_| false))
    }

    /// `aggregate`, with these scalars replaced by those of an object.
    pub(super) fn load_scalars(
        &mut self,
        aggregate: B::Value,
        scalars: &[Scalar],
        from: Address<B::Value>,
    ) -> B::Value {
        scalars.iter().fold(aggregate, |aggregate, scalar| {
            let address = self.offset(from, scalar.bytes.start);
            let element = self.load_as(scalar.ty.clone(), address);
            self.insert_scalar(aggregate, scalar, element)
        })
    }

    pub(super) fn store_scalars(
        &mut self,
        aggregate: B::Value,
        scalars: &[Scalar],
        to: Address<B::Value>,
        is_frozen: impl Fn(&Scalar) -> bool,
    ) {
        for scalar in scalars {
            let element = self.extract_scalar(aggregate, scalar);
            let element = if is_frozen(scalar) { self.freeze(element, &scalar.ty) } else { element };
            let address = self.offset(to, scalar.bytes.start);
            self.store_at(element, address);
        }
    }

    /// A frozen scalar to store. A back end without sixteen-bit floats would convert one by a library call, so those
    /// become integers first.
    fn freeze(&mut self, value: B::Value, ty: &IrType) -> B::Value {
        let (count, lane) = if let IrType::Vector(count, lane) = ty { (*count, &**lane) } else { (1, ty) };
        let is_half = matches!(lane, IrType::Float(format) if format.size() == Bytes(2));
        let value = if is_half { self.cast_to_integer(value, ty, 16 * count) } else { value };
        self.builder.append(Op::Freeze { value })
    }

    pub(super) fn extract_scalar(&mut self, aggregate: B::Value, Scalar { path, ty, .. }: &Scalar) -> B::Value {
        if path.is_empty() {
            return aggregate;
        }
        self.builder.append(Op::Extract { aggregate, indices: path.clone(), ty: ty.clone() })
    }

    pub(super) fn insert_scalar(&mut self, aggregate: B::Value, scalar: &Scalar, element: B::Value) -> B::Value {
        if scalar.path.is_empty() {
            return element;
        }
        self.builder.append(Op::Insert { aggregate, element, indices: scalar.path.clone() })
    }

    /// Copies an object to one that is the same or does not overlap it. Up to 64 bytes that is
    /// done by scalars and leaves the padding alone; above, by `memcpy`. It never writes the tail padding of a C++
    /// class, in which another object can lie.
    pub fn copy(&mut self, ty: TypeId, to: Address<B::Value>, from: Address<B::Value>) -> Result<()> {
        let size = self.context.layout(ty)?.size;
        if size.0 > limits::SCALAR_COPY_BYTES {
            self.memcpy(to, from, self.context.types().unshared_size(ty));
            return Ok(());
        }
        // Pointers stay pointers, so that they keep their provenance. All else moves as integers, which no register
        // changes, and neighbours move together.
        let mut runs = self.scalars(ty, false)?;
        let is_pointer = |scalar: &Scalar| matches!(scalar.ty, IrType::Pointer(_));
        runs.dedup_by(|next, run| {
            let joins = run.bytes.end == next.bytes.start && !is_pointer(run) && !is_pointer(next);
            run.bytes.end = if joins { next.bytes.end } else { run.bytes.end };
            joins
        });
        for run in runs {
            let Range { mut start, end } = run.bytes;
            while start < end {
                let widest = to
                    .align
                    .min(from.align)
                    .at(start)
                    .bytes()
                    .max(self.cheap_access())
                    .min(self.context.target().pointer_size());
                let size = if is_pointer(&run) { end - start } else { Bytes(1 << (end - start).min(widest).0.ilog2()) };
                let source = self.offset(from, start);
                let value =
                    self.load_as(if is_pointer(&run) { run.ty.clone() } else { IrType::int_of_size(size) }, source);
                let destination = self.offset(to, start);
                self.store_at(value, destination);
                start += size;
            }
        }
        Ok(())
    }

    /// The widest access that costs the same at any alignment.
    fn cheap_access(&self) -> Bytes {
        let facts = self.context.types().facts();
        if facts.unaligned_access_is_cheap { facts.register } else { Bytes(1) }
    }

    /// The data of a type, in order. The walk keeps its own stack, because input decides the depth.
    pub(super) fn scalars(&self, root: TypeId, needs_paths: bool) -> Result<Vec<Scalar>> {
        let (types, storage, size) =
            (self.context.types(), self.context.tables().storage, self.context.layout(root)?.size);
        if size.0 > limits::AGGREGATE_VALUE_BYTES {
            bail!(
                Limit,
                "`{}` is too large for one IR value: the limit is {} bytes, so copy it",
                types.spell(root),
                limits::AGGREGATE_VALUE_BYTES
            );
        }
        let (mut scalars, mut path) = (Vec::new(), Vec::new());
        // Each with the length of its holder's path, and its own index.
        let mut pending = vec![(Holds::Value(root), Bytes::ZERO, size, 0, None)];
        while let Some((holds, offset, size, depth, index)) = pending.pop() {
            path.truncate(depth);
            path.extend(index.filter(|_| needs_paths));
            let holds = match holds {
                Holds::Value(ty) if !needs_paths => Holds::Value(storage.unwrapped(types, ty)),
                holds => holds,
            };
            let ty =
                match holds {
                    _ if size.is_zero() => continue,
                    Holds::Padding => continue,
                    Holds::Data => IrType::int_or_bytes(size),
                    Holds::Value(ty) if let Some(count) = storage.part_count(types, ty) => {
                        let parts = (0..count).rev().map(|index| (storage.part(types, ty, index), index as u32));
                        pending.extend(parts.map(|(part, index)| {
                            (part.holds, offset + part.offset, part.size, path.len(), Some(index))
                        }));
                        continue;
                    }
                    Holds::Value(ty) => IrType::in_memory(types, ty),
                };
            match ty {
                IrType::Array(count, _) => {
                    pending.extend(
                        (0..count)
                            .rev()
                            .map(|byte| (Holds::Data, offset + Bytes(byte), Bytes(1), path.len(), Some(byte as u32))),
                    );
                }
                IrType::Float(format) => {
                    scalars.push(Scalar { path: path.clone(), bytes: offset..offset + format.size(), ty })
                }
                _ => scalars.push(Scalar { path: path.clone(), bytes: offset..offset + size, ty }),
            }
        }
        Ok(scalars)
    }
}
