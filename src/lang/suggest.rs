//! "Did you mean?"

/// Asks after the name most like `word`, if one is near enough to be a slip.
pub(crate) fn closest<'n>(word: &str, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let slips = strsim::damerau_levenshtein(&word, &name);
        let near = slips < length && slips <= (length + 1).div_ceil(4) + usize::from(length > 5);
        let part_of_it = length >= 3 && name.contains(&word);
        (near || part_of_it).then_some((!near, slips))
    };
    let candidates = names.into_iter().filter(|name| name.len() <= 256);
    let (_, name) = candidates.filter_map(|name| Some((distance(name)?, name))).min()?;
    Some(format!("did you mean `{name}`?"))
}
