//! Where a game comes from, by the places that its origin names.

use pocketlud_formats::pack::Region;

#[rustfmt::skip]
const PLACES: [(Region, &[&str]); 7] = [
    (Region::Africa, &[
        "Africa", "Central Africa", "East Africa", "Horn of Africa", "North Africa",
        "South Africa", "Southwest Africa", "West Africa", "Algeria", "Angola", "Benin",
        "Botswana", "Burkina Faso", "Burundi", "Cameroon", "Canary Islands", "Chad",
        "Comoros", "Congo", "Egypt", "Eritrea", "Ethiopia", "Gabon", "Gambia", "Ghana",
        "Guinea", "Ivory Coast", "Kenya", "Lesotho", "Liberia", "Libya", "Madagascar",
        "Malawi", "Mali", "Mauritania", "Morocco", "Mozambique", "Namibia", "Niger",
        "Nigeria", "Rwanda", "Sahara", "Senegal", "Senegambia", "Seychelles",
        "Sierra Leone", "Somalia", "Somaliland", "South Sudan", "Sudan", "Tanzania", "Togo",
        "Tunisia", "Uganda", "Zambia", "Zanzibar", "Zimbabwe",
    ]),
    (Region::Americas, &[
        "America", "North America", "South America", "Alaska", "Andes", "Argentina",
        "Arizona", "Barbados", "Bolivia", "Brazil", "California", "Canada", "Caribbean",
        "Cayman Islands", "Chile", "Colombia", "Cuba", "Ecuador", "Great Plains",
        "Guatemala", "Haiti", "Jamaica", "Mexico", "New Mexico", "Peru", "St. Lucia",
        "Suriname", "United States", "USA", "Zuni",
    ]),
    (Region::EastAsia, &[
        "East Asia", "North Asia", "Southeast Asia", "Borneo", "Brunei", "Cambodia",
        "China", "Indonesia", "Japan", "Java", "Korea", "Laos", "Malaysia", "Manchuria",
        "Mongolia", "Myanmar", "Philippines", "Siberia", "Simeulue", "Singapore",
        "Sulawesi", "Sumatra", "Szechuan", "Taiwan", "Thailand", "Tibet", "Vietnam",
        "Xinjiang", "Yunnan",
    ]),
    (Region::Europe, &[
        "Europe", "Austria", "Belgium", "Britain", "British Isles", "Crete", "Czech",
        "Denmark", "England", "Estonia", "Finland", "France", "Germany", "Greece",
        "Holland", "Hungary", "Iceland", "Ireland", "Italy", "Lapland", "Macedonia",
        "Netherlands", "Norway", "Poland", "Portugal", "Roman Empire", "Russia", "Sami",
        "Scandinavia", "Scotland", "Slovakia", "Spain", "Sweden", "Switzerland", "Wales",
    ]),
    (Region::MiddleEast, &[
        "Central Asia", "Southwest Asia", "West Asia", "Middle East", "Afghanistan",
        "Arab world", "Arabia", "Armenia", "Iran", "Iraq", "Islamic World", "Israel",
        "Kazakhstan", "Kyrgyzstan", "Lebanon", "Levant", "Mesopotamia", "Oman",
        "Ottoman Empire", "Palestine", "Persia", "Syria", "Turkey", "Uzbekistan", "Yemen",
    ]),
    (Region::Oceania, &[
        "Oceania", "Australia", "Fiji", "Hawai'i", "Hawaii", "Marshall Islands",
        "New Zealand", "Samoa",
    ]),
    (Region::SouthAsia, &[
        "South Asia", "Bangladesh", "Bhutan", "India", "Maldives", "Nepal", "Pakistan",
        "Sri Lanka",
    ]),
];

/// The first place that `origin` names, with its region. A longer name beats one inside it.
pub fn place(origin: &str) -> Option<(&'static str, Region)> {
    let text = origin.to_lowercase();
    let places =
        PLACES.iter().flat_map(|&(region, names)| names.iter().map(move |&name| (name, region)));
    let found = places.filter_map(|(name, region)| {
        let starts_a_word = |&at: &usize| !text[..at].ends_with(char::is_alphabetic);
        let at = text.match_indices(&name.to_lowercase()).map(|(at, _)| at).find(starts_a_word)?;
        Some(((at, usize::MAX - name.len()), (name, region)))
    });
    found.min_by_key(|&(rank, _)| rank).map(|(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_and_fullest_name_counts() {
        assert_eq!(place("England, from Indian pachisi"), Some(("England", Region::Europe)));
        assert_eq!(place("Played in Nigeria."), Some(("Nigeria", Region::Africa)));
        assert_eq!(place("New Mexico"), Some(("New Mexico", Region::Americas)));
        assert_eq!(place("A Roman game"), None);
    }
}
