// The shipped nginx and Caddy files on loopback, with a port and a certificate authority of their own.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { expect } from './fixtures.js';

/** The browser's flags, and a hosts file for nodes, lead this name to loopback. */
export const DOMAIN = 'play.broadside.test';

const shipped = (name) => fileURLToPath(new URL(`../../deploy/${name}`, import.meta.url));

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Caddy listens before it has made its certificate. */
const showsCertificate = (port) =>
  new Promise((resolve) => {
    const proxy = { host: '127.0.0.1', port, servername: DOMAIN, rejectUnauthorized: false };
    const socket = connect(proxy, () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });

/** Gives `{url, nodeEnv, stop}`. A node that is started with `nodeEnv` finds the site and trusts it. */
async function run(command, args, { folder, port, authority, env }) {
  const PATH = `${process.env.PATH}:/usr/sbin`;
  const child = spawn(command, args, {
    env: { ...process.env, PATH, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  await once(child, 'spawn');
  const state = async () => ((await showsCertificate(port)) && existsSync(authority) ? 'up' : log);
  await expect.poll(state).toBe('up');
  const hosts = join(folder, 'hosts');
  writeFileSync(hosts, `127.0.0.1 ${DOMAIN}\n`);
  return {
    url: `https://${DOMAIN}:${port}`,
    nodeEnv: { SSL_CERT_FILE: authority, LD_PRELOAD: 'libnss_wrapper.so', NSS_WRAPPER_HOSTS: hosts },
    stop: () => child.kill() && once(child, 'exit'),
  };
}

function certify(folder) {
  const request = (name, ...rest) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', `${name}.key`];
    execFileSync('openssl', ['req', '-x509', ...key, '-out', `${name}.pem`, ...rest], {
      cwd: folder,
      stdio: 'pipe',
    });
  };
  request('authority', '-subj', '/CN=broadside test authority');
  const extensions = ['-addext', `subjectAltName=DNS:${DOMAIN}`, '-addext', 'basicConstraints=CA:FALSE'];
  request('site', '-subj', `/CN=${DOMAIN}`, '-CA', 'authority.pem', '-CAkey', 'authority.key', ...extensions);
}

export async function startNginx(folder, upstream) {
  certify(folder);
  const [port, plainPort] = await Promise.all([freePort(), freePort()]);
  const site = readFileSync(shipped('nginx.conf'), 'utf8')
    .replace('listen 80', `listen 127.0.0.1:${plainPort}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll(/listen \[::\].*/g, '')
    .replace(/\S+fullchain\.pem/, 'site.pem')
    .replace(/\S+privkey\.pem/, 'site.key')
    .replaceAll('play.example.org', DOMAIN)
    .replaceAll('127.0.0.1:7465', upstream);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const main = 'daemon off; master_process off; pid nginx.pid; error_log stderr; events {}';
  writeFileSync(join(folder, 'nginx.conf'), `${main} http { access_log off; ${scratch.join(' ')}\n${site} }`);
  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  return {
    ...(await run('nginx', args, { folder, port, authority: join(folder, 'authority.pem') })),
    plainPort,
  };
}

export async function startCaddy(folder, upstream) {
  const port = await freePort();
  const local = [
    'admin off',
    'local_certs',
    'skip_install_trust',
    'auto_https disable_redirects',
    'default_bind 127.0.0.1',
  ];
  const config = join(folder, 'Caddyfile');
  writeFileSync(config, `{\n${local.join('\n')}\n}\nimport "${shipped('Caddyfile')}"\n`);
  const env = {
    DOMAIN: `${DOMAIN}:${port}`,
    UPSTREAM: upstream,
    XDG_DATA_HOME: folder,
    XDG_CONFIG_HOME: folder,
  };
  const authority = join(folder, 'caddy/pki/authorities/local/root.crt');
  return run('caddy', ['run', '--config', config], { folder, port, authority, env });
}
