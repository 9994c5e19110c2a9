//! Sequences of calls to the C API. None may report an internal error, and one that fails must change nothing.

#![no_main]

mod arguments;
mod header;

use std::ffi::{CStr, CString, c_char};
use std::sync::LazyLock;

use abilayout_fuzz::TARGETS;
use libfuzzer_sys::arbitrary::Unstructured;

use crate::arguments::{Arguments, Handle};
use crate::header::{FUNCTIONS, Function};

const INTERNAL: u32 = 9;
const MOST_PARAMETERS: usize = 10;
const PRELUDE: &CStr = c"struct s { char a; int b : 3; double c; }; union u { struct s s, v[2]; float a; };
    typedef struct later t; struct s f(union u, float, ...); void g(short); enum { E };
    extern int b; static const struct { const char *text; int *address; } c = {\"c\", &b + 1};
    #pragma pack(pop)
";

/// Set `FUZZ_TRACE` to see the calls that an input makes.
static IS_TRACED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("FUZZ_TRACE").is_some());

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&FUNCTIONS), |data: &[u8]| test(data));

/// Every parameter is an integer or a pointer, so on a 64-bit Linux host any function can be called as the longest.
fn call(function: &Function, arguments: &[usize]) -> usize {
    type Longest = extern "C" fn(usize, usize, usize, usize, usize, usize, usize, usize, usize, usize) -> usize;
    assert!(function.parameters.len() <= MOST_PARAMETERS);
    let [a, b, c, d, e, f, g, h, i, j] = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
    unsafe { std::mem::transmute::<unsafe extern "C" fn(), Longest>(function.address)(a, b, c, d, e, f, g, h, i, j) }
}

fn named(name: &str, arguments: &[usize]) -> usize {
    call(FUNCTIONS.iter().find(|function| function.name == name).unwrap(), arguments)
}

/// Calls a function that takes its one output after `arguments`.
fn output(name: &str, arguments: &[usize]) -> Option<usize> {
    let mut output = 0;
    (named(name, &[arguments, &[&raw mut output as usize]].concat()) as u32 == 0).then_some(output)
}

fn text(name: &str, arguments: &[usize]) -> Option<CString> {
    let text = output(name, arguments)?;
    let copy = unsafe { CStr::from_ptr(named("abl_text_get_data", &[text]) as *const c_char) }.to_owned();
    named("abl_text_free", &[text]);
    Some(copy)
}

/// What can be seen of a handle.
fn state(&(kind, handle): &Handle) -> String {
    match kind {
        "abl_context" => {
            // The first request for a constant makes the types of all initialisers, even if it fails.
            let constant = output("abl_constant_evaluate", &[handle, c"0".as_ptr() as usize]);
            named("abl_constant_free", &[constant.unwrap_or(0)]);
            let is_type = |id: &usize| text("abl_type_get_name", &[handle, *id]).is_some();
            let types = std::array::from_fn::<_, 256, _>(|id| id + 22).partition_point(is_type);
            let warnings = output("abl_context_get_warning_count", &[handle]);
            format!("{:?}", (types, warnings, text("abl_context_write_json", &[handle])))
        }
        "abl_fragment" => {
            let counts = ["abl_fragment_get_operand_count", "abl_fragment_get_block_count"];
            let sections = [0, 1, 2].map(|section| text("abl_fragment_write", &[handle, section]));
            format!("{:?}", (counts.map(|name| named(name, &[handle])), sections))
        }
        "abl_metadata" => format!("{:?}", text("abl_metadata_write", &[handle])),
        _ => panic!("nothing observes `{kind}`"),
    }
}

struct Handles(Vec<Handle>);

impl Drop for Handles {
    fn drop(&mut self) {
        for (kind, handle) in self.0.drain(..) {
            named(&format!("{kind}_free"), &[handle]);
        }
    }
}

fn test(data: &[u8]) {
    let mut bytes = Unstructured::new(data);
    let triple = CString::new(bytes.choose(&TARGETS).unwrap().triple()).unwrap();
    let context = output("abl_context_new", &[triple.as_ptr() as usize, 0]).unwrap();
    let fragment = output("abl_fragment_new", &[c"t".as_ptr() as usize]).unwrap();
    let mut handles = Handles(vec![("abl_context", context), ("abl_fragment", fragment)]);
    assert_eq!(named("abl_context_parse_c", &[context, PRELUDE.as_ptr() as usize, PRELUDE.count_bytes()]) as u32, 0);
    for input in [c"%p", c"%i"] {
        output("abl_fragment_add_input", &[fragment, input.as_ptr() as usize]).unwrap();
    }
    // Chance alone would seldom make a plan for the getters to read.
    let ty = |name: &CStr| output("abl_type_parse", &[context, name.as_ptr() as usize]).unwrap();
    let call_plan = output("abl_call_plan_new", &[context, ty(c"struct s (union u, float, short, ...)"), 0, 0]);
    let va_arg_plan = output("abl_va_arg_plan_new", &[context, ty(c"struct s"), 0]);
    let placement = output("abl_placement_new", &[context, ty(c"struct s (union u, float, short, ...)"), 0, 0]);
    let plans = [("abl_placement", placement), ("abl_call_plan", call_plan), ("abl_va_arg_plan", va_arg_plan)];
    handles.0.extend(plans.into_iter().filter_map(|(kind, plan)| Some((kind, plan?))));
    while !bytes.is_empty() {
        step(bytes.choose(&FUNCTIONS).unwrap(), &mut bytes, &mut handles.0);
    }
}

fn step(function: &'static Function, bytes: &mut Unstructured<'_>, handles: &mut Vec<Handle>) {
    let mut made = Arguments { bytes, handles, memory: Vec::new(), outputs: Vec::new(), changeable: Vec::new() };
    let (name, mut words) = (function.name, [0; MOST_PARAMETERS]);
    function.parameters.iter().for_each(|parameter| unsafe { made.fill(parameter, words.as_mut_ptr().cast()) });
    let Arguments { memory, outputs, changeable, .. } = made;
    if name.ends_with("_free") {
        handles.retain(|handle| handle.1 != words[0]);
        // A context must outlive its metadata.
        if name == "abl_context_free" {
            drop(Handles(handles.extract_if(.., |handle| handle.0 == "abl_metadata").collect()));
        }
        call(function, &words);
        return;
    }
    let observe = || (memory.clone(), changeable.iter().map(state).collect::<Vec<_>>());
    let (before, status) = (observe(), call(function, &words) as u32);
    let created = outputs.iter().map(|&(kind, place)| (kind, unsafe { place.read() }));
    handles.extend(created.filter(|handle| handle.1 != 0));
    if *IS_TRACED {
        eprintln!("{name}{:x?} = {status}, with {:x?}", &words[..function.parameters.len()], before.0);
    }
    if function.returns_status && status != 0 {
        assert_ne!(status, INTERNAL, "{name}");
        if let Some(&(_, error)) = outputs.last().filter(|output| output.0 == "abl_error") {
            unsafe { error.cast_mut().write(0) };
        }
        assert!(before == observe(), "{name} failed and changed something\n{before:?}\n{:?}", observe());
    }
}
