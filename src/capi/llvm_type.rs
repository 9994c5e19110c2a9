//! LLVM types, as text and as trees.

use std::ffi::CString;

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::types::{ABL_TYPE_NONE, abl_type};
use crate::{FloatFormat, IrType, TypeId};

pub const ABL_LLVM_VOID: u32 = 0;
/// `iN`, where N is the node's `count`.
pub const ABL_LLVM_INTEGER: u32 = 1;
pub const ABL_LLVM_HALF: u32 = 2;
pub const ABL_LLVM_BFLOAT: u32 = 3;
pub const ABL_LLVM_FLOAT: u32 = 4;
pub const ABL_LLVM_DOUBLE: u32 = 5;
pub const ABL_LLVM_X86_FP80: u32 = 6;
pub const ABL_LLVM_FP128: u32 = 7;
pub const ABL_LLVM_PPC_FP128: u32 = 8;
/// `ptr`, in the address space that is the node's `count`.
pub const ABL_LLVM_POINTER: u32 = 9;
/// `count` lanes of its one child.
pub const ABL_LLVM_VECTOR: u32 = 10;
/// `count` elements of its one child.
pub const ABL_LLVM_ARRAY: u32 = 11;
/// `{ ... }` of its children.
pub const ABL_LLVM_STRUCT: u32 = 12;
/// `<{ ... }>` of its children.
pub const ABL_LLVM_PACKED_STRUCT: u32 = 13;
/// The named struct of the node's `record_type`. It has no children: `abl_llvm_type_new_body` gives its body.
pub const ABL_LLVM_RECORD: u32 = 14;
/// A named struct in which a record crosses a call whole. Its one child is its body.
pub const ABL_LLVM_NAMED: u32 = 15;

/// An LLVM type: a tree of nodes, whose root is node 0.
pub struct abl_llvm_type {
    nodes: Vec<Node>,
}

struct Node {
    kind: u32,
    count: u64,
    children: std::ops::Range<usize>,
    record: Option<TypeId>,
    name: Option<CString>,
    spelling: CString,
}

/// A node of an LLVM type. Its children are numbered consecutively.
#[repr(C)]
pub struct abl_llvm_node {
    pub struct_size: u64,
    /// See the `ABL_LLVM_` constants.
    pub count: u64,
    /// An `ABL_LLVM_` constant.
    pub kind: u32,
    pub first_child: u32,
    pub child_count: u32,
    /// For `ABL_LLVM_RECORD`; otherwise `ABL_TYPE_NONE`.
    pub record_type: abl_type,
    /// The node's type as IR writes it, quoted where it must be.
    pub spelling: *const c_char,
    /// A named struct's name without `%` or quotes, as LLVM-C takes it, or NULL.
    pub name: *const c_char,
}

versioned!(abl_llvm_node, name);

impl abl_llvm_type {
    pub(super) fn new(root: &IrType) -> Self {
        let (mut queue, mut nodes) = (vec![root], Vec::new());
        while let Some(&ty) = queue.get(nodes.len()) {
            let (mut record, mut name) = (None, None);
            let (kind, count, children): (u32, u64, &[IrType]) = match ty {
                IrType::Void => (ABL_LLVM_VOID, 0, &[]),
                IrType::Int(width) => (ABL_LLVM_INTEGER, (*width).into(), &[]),
                IrType::Float(format) => (float_kind(*format), 0, &[]),
                IrType::Pointer(space) => (ABL_LLVM_POINTER, (*space).into(), &[]),
                IrType::Vector(count, lane) => (ABL_LLVM_VECTOR, (*count).into(), std::slice::from_ref(lane)),
                IrType::Array(count, element) => (ABL_LLVM_ARRAY, *count, std::slice::from_ref(element)),
                IrType::Struct { is_packed: false, elements } => (ABL_LLVM_STRUCT, 0, elements),
                IrType::Struct { is_packed: true, elements } => (ABL_LLVM_PACKED_STRUCT, 0, elements),
                IrType::Record { ty, name: text } => {
                    (record, name) = (Some(*ty), Some(c_string(text)));
                    (ABL_LLVM_RECORD, 0, &[])
                }
                IrType::Named { name: text, body } => {
                    name = Some(c_string(text));
                    (ABL_LLVM_NAMED, 0, std::slice::from_ref(body))
                }
            };
            let first = queue.len();
            queue.extend(children);
            nodes.push(Node {
                kind,
                count,
                children: first..queue.len(),
                record,
                name,
                spelling: c_string(&ty.to_string()),
            });
        }
        Self { nodes }
    }
}

fn float_kind(format: FloatFormat) -> u32 {
    match format {
        FloatFormat::Half => ABL_LLVM_HALF,
        FloatFormat::BFloat => ABL_LLVM_BFLOAT,
        FloatFormat::Single => ABL_LLVM_FLOAT,
        FloatFormat::Double => ABL_LLVM_DOUBLE,
        FloatFormat::X87 => ABL_LLVM_X86_FP80,
        FloatFormat::Quad => ABL_LLVM_FP128,
        FloatFormat::DoubleDouble => ABL_LLVM_PPC_FP128,
        FloatFormat::M68881 => ABL_LLVM_INTEGER,
    }
}

/// The LLVM type that holds a value of a complete type in memory. For a record that is its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_type_new(
    context: *const abl_context,
    type_id: abl_type,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm_type, error, || Ok(abl_llvm_type::new(&reading(context)?.llvm_type(TypeId(type_id))?)))
}

/// The body of a record's named struct. It is packed, so every use of it needs its alignment written out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_type_new_body(
    context: *const abl_context,
    record_type: abl_type,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm_type, error, || Ok(abl_llvm_type::new(&reading(context)?.record(TypeId(record_type))?.llvm_body())))
}

/// The whole type as IR writes it. NULL gives an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_type_get_spelling(llvm_type: *const abl_llvm_type) -> *const c_char {
    llvm_type.as_ref().map_or(c"", |tree| &tree.nodes[0].spelling).as_ptr()
}

/// Describes a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_type_get_node(
    llvm_type: *const abl_llvm_type,
    index: u32,
    node: *mut abl_llvm_node,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(node, error, || {
        let node = nth(handle(llvm_type)?.nodes.iter(), index as usize)?;
        Ok(abl_llvm_node {
            struct_size: 0,
            count: node.count,
            kind: node.kind,
            first_child: node.children.start as u32,
            child_count: node.children.len() as u32,
            record_type: node.record.map_or(ABL_TYPE_NONE, |record| record.0),
            spelling: node.spelling.as_ptr(),
            name: node.name.as_ref().map_or(std::ptr::null(), |name| name.as_ptr()),
        })
    })
}

/// Frees an LLVM type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_type_free(llvm_type: *mut abl_llvm_type) {
    free(llvm_type);
}
