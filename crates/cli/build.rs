//! How the command is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    let features = std::env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    // With the unwinder built in, the loader opens one library less.
    if target.ends_with("-linux-gnu") && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
    // Windows gives the main thread 1 MiB, where Linux and macOS give 8.
    if target.ends_with("-windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
