mod client;
mod playing;
