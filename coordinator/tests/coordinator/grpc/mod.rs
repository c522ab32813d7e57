mod client;
mod hostile;
mod inspecting;
mod limits;
mod playing;
mod storage;
mod tls;
