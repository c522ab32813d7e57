//! `broadside coordinator`: a coordinator on its own, for whoever runs a server.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use broadside_coordinator::{Config, Coordinator, Storage, Tls};
use broadside_proto::{DEFAULT_PORT, quoted};

use crate::{
    files::read_pem,
    folders::data_folder,
    listening::bind,
    server::{self, flags::ServerArgs},
    signals::termination,
};

#[derive(Debug, clap::Args)]
pub(crate) struct CoordinatorArgs {
    /// Where to listen: HOST or HOST:PORT. 0.0.0.0 is every network, and port 0 any free port.
    #[arg(long, value_name = "ADDR", default_value_t = format!("127.0.0.1:{DEFAULT_PORT}"))]
    listen: String,
    /// The folder for the games [default: "coordinator" in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the games in memory alone, so that they end with the process.
    #[arg(long, conflicts_with = "data")]
    in_memory: bool,
    /// Speak TLS, with this certificate and its chain, in PEM form.
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM form.
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    #[command(flatten)]
    server: ServerArgs,
}

pub(crate) fn run(args: CoordinatorArgs) -> anyhow::Result<()> {
    let mut config = args.server.config(match args.data {
        _ if args.in_memory => Storage::Memory,
        Some(folder) => Storage::Disk(folder),
        None => Storage::Disk(data_folder(None)?.join("coordinator")),
    });
    if let (Some(certificate), Some(key)) = (&args.tls_cert, &args.tls_key) {
        config.tls = Some(Tls { certificate_pem: read_pem(certificate)?, key_pem: read_pem(key)? });
    }
    server::run(config.limits, serve(&args.listen, config))
}

async fn serve(listen: &str, config: Config) -> anyhow::Result<()> {
    let terminated = termination()?;
    let is_plain = config.tls.is_none();
    let listener = bind(listen).with_context(|| format!("cannot listen on {}", quoted(listen)))?;
    let coordinator = Coordinator::start(listener, config).await?;
    if is_plain && !coordinator.address().ip().is_loopback() {
        tracing::warn!(
            "listening beyond loopback without TLS: the network can read seat tokens and pending shots; \
             pass --tls-cert and --tls-key"
        );
    }
    if let Some(address) = coordinator.metrics_address() {
        tracing::info!("serving metrics at http://{address}/metrics");
    }
    // A server goes on serving when nobody reads its output.
    _ = writeln!(io::stdout(), "Listening on {}", coordinator.address());

    let outcome = tokio::select! {
        () = terminated => Ok(()),
        error = coordinator.failed() => Err(error.into()),
    };
    coordinator.shutdown().await;
    outcome
}
