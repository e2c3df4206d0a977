//! Where each of many workbooks is written, given an output with `{name}` in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::files::is_same;

const NAME: &str = "{name}";

pub fn is_pattern(output: &Path) -> bool {
    output.to_string_lossy().contains(NAME)
}

/// Whether a file lies in a folder of its own that the output goes to, and so is an earlier output.
pub fn is_output(file: &Path, inputs: &[PathBuf], pattern: &Path) -> bool {
    let Some(folder) = pattern.ancestors().find(|folder| !is_pattern(folder)) else { return false };
    let inner = file.ancestors().take_while(|outer| !inputs.iter().any(|input| input == outer));
    inner.skip(1).any(|outer| is_same(outer, folder))
}

/// The output for each of the files that were found among `inputs`.
///
/// A file's name is its path from the folder that was given, without its extension. It keeps the
/// extension if that tells it from another, as with `a.xls` and `a.ods`.
pub fn of(
    files: &[&Path],
    inputs: &[PathBuf],
    pattern: &Path,
) -> Result<HashMap<PathBuf, PathBuf>> {
    let name = |file: &Path| -> PathBuf {
        let mut inside = inputs.iter().filter_map(|folder| file.strip_prefix(folder).ok());
        inside
            .find(|rest| rest.file_name().is_some())
            .map_or_else(|| file.file_name().unwrap_or_default().into(), Into::into)
    };
    // File systems may take no notice of case.
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut stems = HashMap::<_, usize>::new();
    files
        .iter()
        .for_each(|file| *stems.entry(key(&name(file).with_extension(""))).or_default() += 1);

    let mut targets = HashMap::new();
    let mut sources = HashMap::new();
    for &file in files {
        let stem = name(file).with_extension("");
        let name = if stems[&key(&stem)] > 1 { name(file) } else { stem };
        let target =
            PathBuf::from(pattern.to_string_lossy().replace(NAME, &name.to_string_lossy()));
        if let Some(other) = sources.insert(key(&target), file) {
            bail!(
                "{} and {} would both be written to {}",
                other.display(),
                file.display(),
                target.display()
            );
        }
        targets.insert(file.into(), target);
    }
    let read: std::collections::HashSet<_> =
        files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    match targets
        .values()
        .filter(|target| target.canonicalize().is_ok_and(|own| read.contains(&own)))
        .min()
    {
        Some(target) => bail!(
            "{} is an input too; write to another folder, or give --in-place",
            target.display()
        ),
        None => Ok(targets),
    }
}
