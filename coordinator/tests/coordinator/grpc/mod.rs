mod client;
mod hostile;
mod inspecting;
mod limits;
mod playing;
mod rooms;
mod storage;
mod tls;
