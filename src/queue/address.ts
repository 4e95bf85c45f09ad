// The queue's URL may hold a password, so no message repeats any part of it.
import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { UsageError } from '../common/errors.ts';

const DEFAULT_PORT = 6379;

type Address = Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;

function refusal(problem: string): UsageError {
  return new UsageError(
    `the queue's URL ${problem}. Its form is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS, with a password's / ? # and % written as %2F %3F %23 and %25.`,
  );
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    throw refusal('has a stray %');
  }
}

export function addressOf(url: string): Address {
  if (!/^\s*rediss?:\/\//i.test(url)) throw refusal('does not begin with redis:// or rediss://');
  if (!URL.canParse(url)) throw refusal('cannot be read');
  const { protocol, username, password, hostname, port, pathname, search, hash } = new URL(url);
  if (!hostname) throw refusal('names no host');
  if (!/^\/?\d*$/.test(pathname + search + hash)) throw refusal('has more than a number after the host');
  const host = hostname.replace(/^\[|\]$/g, '');
  return {
    host,
    port: port ? Number(port) : DEFAULT_PORT,
    db: Number(pathname.slice(1)),
    username: decoded(username),
    password: decoded(password),
    tls: protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}
