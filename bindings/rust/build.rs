//! Links the static library, so that a program runs from anywhere: an installed one that
//! pkg-config knows, or else one built from the sources around this crate.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGE: &str = "jevbridge-static";

fn main() {
    for variable in ["DOCS_RS", "JEVBRIDGE_BUILD_DIR", "PKG_CONFIG_PATH"] {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    make_types();
    if env::var_os("DOCS_RS").is_some() {
        return;
    }
    let chosen = env::var_os("JEVBRIDGE_BUILD_DIR").map(PathBuf::from);
    let (folder, package) = match variable(Path::new(PACKAGE), "libdir") {
        Some(installed) if chosen.is_none() => (PathBuf::from(installed), PathBuf::from(PACKAGE)),
        _ => {
            let folder = build_from_source(chosen);
            let package = folder.join(PACKAGE).with_extension("pc");
            (folder, package)
        }
    };
    println!("cargo:rerun-if-changed={}/libjevbridge.a", folder.display());
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-lib=static=jevbridge");
    let system_libs = variable(&package, "system_libs").expect("pkg-config should know jevbridge");
    for flag in system_libs.split_whitespace() {
        println!("cargo:rustc-link-lib={}", flag.trim_start_matches("-l"));
    }
}

fn make_types() {
    println!("cargo:rerun-if-changed=../../docs/schemas\ncargo:rerun-if-changed=../types");
    let file = Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("types.rs");
    let status =
        Command::new("python3").args(["-B", "../types/generate.py", "rust"]).arg(file).status();
    assert!(status.is_ok_and(|status| status.success()), "python3 did not make the types");
}

/// Gives the folder that holds the library.
fn build_from_source(chosen: Option<PathBuf>) -> PathBuf {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let build = match chosen {
        Some(folder) => checkout.join(folder),
        None if checkout.join("build/build.ninja").exists() => checkout.join("build"),
        None => Path::new(&env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("build"),
    };
    for sources in ["capi", "include", "src"] {
        println!("cargo:rerun-if-changed={}", checkout.join(sources).display());
    }
    let status = Command::new("bash")
        .arg(checkout.join("dev"))
        .args(["build", "capi/packaging/libjevbridge.a"])
        .env("JEVBRIDGE_BUILD_DIR", &build)
        .env("JEVBRIDGE_DEV_APT", "off")
        .status();
    assert!(status.is_ok_and(|status| status.success()), "libjevbridge did not build; see above");
    build.join("capi/packaging")
}

fn variable(package: &Path, name: &str) -> Option<String> {
    let output =
        Command::new("pkg-config").args(["--variable", name]).arg(package).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
