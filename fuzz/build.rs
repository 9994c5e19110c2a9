//! Lists the address of every function in the header, so that the `api` target cannot miss one.

fn main() {
    let header = std::fs::read_to_string("../include/abilayout.h").expect("the header is in the repository");
    let prototypes = header.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names = prototypes.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    // The functions on an `abl_llvm` or an `abl_builder` take LLVM's own pointers, which nothing can check.
    let is_native = |name: &str| {
        name.starts_with("abl_builder_") || (name.starts_with("abl_llvm_") && !name.starts_with("abl_llvm_type_"))
    };
    let (mut declarations, mut rows) = (String::new(), String::new());
    for name in names.filter(|name| name.starts_with("abl_") && !is_native(name)) {
        declarations += &format!("fn {name}();");
        rows += &format!("({name:?}, {name}),");
    }
    let code = format!("{{ unsafe extern \"C\" {{ {declarations} }} &[{rows}] }}");
    let directory = std::env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(format!("{directory}/symbols.rs"), code).expect("the build directory is writable");
    println!("cargo::rerun-if-changed=../include/abilayout.h");
}
