//! People, characters and lobbies for the tests.

use clothesline::basics::Name;
use clothesline::dice::Seed;
use clothesline::import::{Character, Sport};
use clothesline::table::{
    Actor, Cast, ChannelId, Entrant, GameId, Now, Pace, Person, Rules, ServerId, Settings, Table,
    Title, Turn, UnixTime, Uptime, UserId, Venue,
};

pub const START: Now = Now { uptime: Uptime(0), wall: UnixTime(1_800_000_000) };

/// As long as Discord's limits allow, however it is counted: stars double when they are escaped,
/// and an emoji is two UTF-16 units.
pub fn longest(number: usize, length: usize) -> String {
    let filler = if number.is_multiple_of(2) { "*" } else { "🦀" };
    format!("{number:02}{}", filler.repeat(length - 2))
}

/// Number 0 is the host, and a GM.
pub fn actor(number: usize) -> Actor {
    let id = UserId(i64::MAX - number as i64);
    let person = Person { id, name: longest(number, 32), handle: format!("user{number}") };
    Actor { person, is_gm: number == 0 }
}

/// One of the stock, under a name of the longest.
pub fn entrant(sport: Sport, number: usize) -> Entrant {
    let stock: Vec<Character> = Character::stock().filter(|each| each.sport() == sport).collect();
    let name = Name::new(&longest(number + 50, Name::LIMIT)).unwrap();
    Entrant::stock(stock[number % stock.len()].renamed(name))
}

pub fn lobby(rules: Rules, pace: Pace, seed: u8) -> Table {
    let venue = Venue {
        id: GameId(9_999_999_999),
        server: ServerId(1),
        channel: ChannelId(1),
        seed: Seed([seed; 32]),
        lots_seed: 7,
    };
    let title = Some(Title { text: longest(seed.into(), 60), author: None });
    let cast = Cast { host: Some(actor(0).person), title, ..Cast::default() };
    Table::open(&mut Turn::new(START), venue, Settings { rules, pace, season: None }, cast).unwrap()
}
