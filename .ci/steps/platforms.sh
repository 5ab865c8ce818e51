# Windows and macOS are type-checked. Arm Linux is built, and called under qemu.
# The compiler is the oldest that the project supports. It builds each platform's standard library from source.
(
    export PATH="$PWD/.ci/tools/cross/bin:$PATH" RUSTC_BOOTSTRAP=1
    cross=(--quiet --locked --package abacist --profile unoptimised --target-dir target/cross -Z build-std)

    # A type check links nothing, so the C and assembly among the dependencies need no compiler.
    nothing="$PWD/scripts/packages/no-compiler"
    TARGET_CC="$nothing" TARGET_CXX="$nothing" TARGET_AR="$nothing" \
        cargo check "${cross[@]}" --target x86_64-pc-windows-msvc --target aarch64-apple-darwin

    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        cargo build "${cross[@]}" --target aarch64-unknown-linux-gnu
)
python -m scripts.packages.emulated target/cross/aarch64-unknown-linux-gnu/unoptimised/abacist
