//! Keyboards without Latin letters. A terminal reports the character, not the key, so each character
//! is taken for the Latin one that shares its key.

/// A layout's characters, and what the same keys give on a US keyboard.
const LAYOUTS: [(&str, &str); 7] = [
    // Russian, with the letters in which Ukrainian and Belarusian differ.
    ("йцукенгшщзхъфывапролдячсмить№іїў", "qwertyuiop[]asdfghjklzxcvbnm#s]o"),
    // Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    // Hebrew.
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
    // Arabic, whose B key gives two letters.
    ("ضصثقفغعهخحشسيبلاتنمئءؤرىة؟", "qwertyuiopasdfghjklzxcvnm?"),
    // The digits of Arabic and of Persian.
    ("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "01234567890123456789"),
    // Full-width letters and digits, from a Chinese or Japanese input method.
    ("ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ", "abcdefghijklmnopqrstuvwxyz"),
    ("０１２３４５６７８９？＃", "0123456789?#"),
];

/// The lower-case Latin character of the key that gave this one. An unknown one stays what it is.
pub(super) fn latin(character: char) -> char {
    let character = character.to_lowercase().next().unwrap_or(character);
    let mut keys = LAYOUTS.iter().flat_map(|(theirs, latin)| theirs.chars().zip(latin.chars()));
    keys.find(|&(theirs, _)| theirs == character).map_or(character, |(_, latin)| latin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_its_key() {
        for (theirs, latin) in LAYOUTS {
            assert_eq!(theirs.chars().count(), latin.len(), "{latin}");
        }
        assert_eq!("Bфαשش٧Ｂé".chars().map(latin).collect::<String>(), "baaaa7bé");
    }
}
