//! Answers an unknown word with the known one that was meant, or else with all of them.

/// Edit distance is quadratic, and no real name is this long.
const LONGEST_WORD: usize = 80;
/// The most choices that one message lists.
const MOST_CHOICES: usize = 100;

/// Says that `word` is no known `what`, and what to write in its place.
pub(super) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let advice = match close_to(word, known.iter().copied()) {
        Some(nearest) => format!("the nearest is `{nearest}`"),
        None if known.is_empty() => "there are none".into(),
        None => format!("the choices are {}", listed(known)),
    };
    format!("unknown {what} `{}`; {advice}", shortened(word))
}

/// The known word that `word` is a slip for. One letter in three may differ, and one more if the two
/// begin alike. In a dotted name only the last part counts, or a right table would excuse any key.
pub(super) fn close_to<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = shortened(word).to_lowercase();
    let distance = |name| strsim::damerau_levenshtein(&typed, &shortened(name).to_lowercase());
    let (distance, nearest) =
        known.into_iter().map(|name| (distance(name), name)).min_by_key(|entry| entry.0)?;
    let [own, other] = [&*typed, nearest].map(|name| name.rsplit('.').next().unwrap_or(name));
    let begin_alike = own.chars().take(2).eq(other.chars().take(2));
    let slips = (own.chars().count() / 3).max(1) + usize::from(begin_alike);
    (distance <= slips && distance < typed.chars().count()).then_some(nearest)
}

/// `words`, parted by commas.
pub(super) fn listed(words: Vec<&str>) -> String {
    let shown: Vec<_> = words.iter().take(MOST_CHOICES).map(|word| shortened(word)).collect();
    match words.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

pub(super) fn shortened(word: &str) -> String {
    word.chars().take(LONGEST_WORD).collect()
}
