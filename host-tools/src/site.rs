//! Building the web site of `host-tools/web`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use pocketlud_device::{Board, Checkout, Chip};
use pocketlud_packer::Packer;
use walkdir::WalkDir;

use crate::packing::{bundled_pack, write_file};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 2] = ["pocketlud_web_player", "pocketlud_web_workshop"];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// A larger endgame database would be most of the download.
const MAX_TABLE_BYTES: usize = 512 << 10;
/// What tells our front page from anybody else's.
const MARK: &str = r#"<meta name="generator" content="pocketlud""#;

/// The folder of the site's source, once the site is built there.
pub struct Site(PathBuf);

impl Site {
    pub fn build() -> Result<Self> {
        let checkout = Checkout::find()
            .ok()
            .context("building the site needs pocketlud's source: run this inside a checkout")?;
        checkout.check_targets(&[TARGET, Chip::Rp2040.target(), Chip::Rp2350.target()])?;
        let site = Self(checkout.root().join("host-tools/web"));
        site.install_packages()?;
        let generated = site.0.join("generated");
        build_modules(checkout.root(), &generated)?;
        let mut packer = Packer::new(usize::MAX);
        packer.max_table_bytes = MAX_TABLE_BYTES;
        // Static hosts do not compress a type of file that they do not know.
        let pack = miniz_oxide::deflate::compress_to_vec_zlib(&bundled_pack(packer)?.bytes(), 9);
        write_file(&generated.join("games.zlib"), &pack)?;
        for board in Board::ALL {
            let image = checkout.build(board.chip(), board.name())?.image;
            write_file(&generated.join(format!("{board}.bin")), &image)?;
        }
        run(site.npm().args(["run", "--silent", "build"]))?;
        Ok(site)
    }

    /// Adds to what `folder` has, so that a page that is open still finds its files.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let built = self.0.join("dist");
        for entry in WalkDir::new(&built) {
            let from = entry?.into_path();
            let to = folder.join(from.strip_prefix(&built)?);
            match from.is_dir() {
                true => fs::create_dir_all(&to).with_context(|| to.display().to_string())?,
                false => write_file(&to, &fs::read(&from)?)?,
            }
        }
        Ok(())
    }

    pub fn serve(&self, port: u16) -> Result<()> {
        run(self.npm().args(["run", "--silent", "serve", "--", "--port", &port.to_string()]))
    }

    fn install_packages(&self) -> Result<()> {
        let changed = |file| self.0.join(file).metadata().and_then(|it| it.modified()).ok();
        if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
            return Ok(());
        }
        run(self.npm().args(["ci", "--no-audit", "--no-fund"]))
    }

    fn npm(&self) -> Command {
        let mut command = Command::new(NPM);
        command.current_dir(&self.0);
        command
    }
}

/// Fails if writing the site there would replace another.
pub fn check_destination(folder: &Path) -> Result<()> {
    let (page, place) = (folder.join("index.html"), folder.display());
    ensure!(folder.is_dir() || !folder.exists(), "{place}: it is a file, and not a folder");
    let is_ours = fs::read_to_string(&page).is_ok_and(|text| text.contains(MARK));
    ensure!(is_ours || !page.exists(), "{place}: it holds another site; name another folder");
    Ok(())
}

/// Compiles the two modules, and writes each into `folder` with the JavaScript that calls it.
fn build_modules(root: &Path, folder: &Path) -> Result<()> {
    // A folder of its own, so that this works while another cargo holds the workspace's lock.
    let output = root.join("target/web");
    let cargo = |verb| {
        let mut command = Command::new("cargo");
        command.args([verb, "--locked", "--target-dir"]).arg(&output).current_dir(root);
        // These are meant for the host, and would replace the target's.
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    };
    let packages = MODULES.map(|module| format!("--package={}", module.replace('_', "-")));
    run(cargo("build").args(["--release", "--target", TARGET]).args(packages))?;
    let files = MODULES.map(|name| output.join(TARGET).join(format!("release/{name}.wasm")));
    let bindgen = ["--profile=tool", "--package=pocketlud-web-bindgen", "--features=tool", "--"];
    run(cargo("run").args(bindgen).arg(folder).args(files))
}

/// Runs a tool. All that it says goes to standard error, since standard output is for the result.
fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status().with_context(|| {
        format!("cannot run `{tool}`; the site needs Rust, and Node.js 20.19 or later")
    })?;
    ensure!(status.success(), "`{tool}` failed, and has said why");
    Ok(())
}
