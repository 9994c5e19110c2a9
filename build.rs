//! Records the triple that the crate is built for, which is the default target.

fn main() {
    let triple = std::env::var("TARGET").expect("cargo sets TARGET");
    println!("cargo::rustc-env=ABILAYOUT_HOST={triple}");
    println!("cargo::rerun-if-changed=build.rs");
}
