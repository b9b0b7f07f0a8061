//! "Did you mean" suggestions for a misspelt name, by edit distance.

/// Edit distance is quadratic, and no real name is this long.
const MAX_WORD_LENGTH: usize = 80;
const MAX_LISTED_CHOICES: usize = 100;

/// The error message for an unknown `word`. It suggests the closest known one, or lists them all.
pub(crate) fn unknown_name_message<'a>(
    noun: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let advice = match closest_match(word, known.iter().copied()) {
        Some(nearest) => format!("the nearest is `{nearest}`"),
        None if known.is_empty() => "there are none".into(),
        None => format!("the choices are {}", format_choices(known)),
    };
    format!("unknown {noun} `{}`; {advice}", truncate(word))
}

/// The known word that `word` is probably a typo of.
///
/// One letter in three may differ, and one more if the two start with the same two letters.
pub(super) fn closest_match<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = truncate(word).to_lowercase();
    let distance_to = |name| strsim::damerau_levenshtein(&typed, &truncate(name).to_lowercase());
    let candidates = known.into_iter().map(|name| (distance_to(name), name));
    let (distance, nearest) = candidates.min_by_key(|&(distance, _)| distance)?;

    // Only the last part of a dotted name counts, or a long table name would let any key match.
    let typed_part = last_part(&typed);
    let mut max_distance = (typed_part.chars().count() / 3).max(1);
    if typed_part.chars().take(2).eq(last_part(nearest).chars().take(2)) {
        max_distance += 1;
    }
    (distance <= max_distance && distance < typed.chars().count()).then_some(nearest)
}

fn last_part(dotted_name: &str) -> &str {
    dotted_name.rsplit('.').next().unwrap_or(dotted_name)
}

/// Joins `words` with commas, and cuts a long list short.
pub(crate) fn format_choices(words: Vec<&str>) -> String {
    let shown: Vec<_> = words.iter().take(MAX_LISTED_CHOICES).map(|word| truncate(word)).collect();
    match words.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

pub(crate) fn truncate(word: &str) -> String {
    word.chars().take(MAX_WORD_LENGTH).collect()
}
