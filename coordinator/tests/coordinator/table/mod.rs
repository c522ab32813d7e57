mod curuk;
mod ending;
mod game;
mod lobby;
mod properties;
mod rounds;
mod time;
