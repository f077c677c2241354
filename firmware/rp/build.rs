//! Lets the linker find `layout.x`.

fn main() {
    println!("cargo::rerun-if-changed=layout.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
}
