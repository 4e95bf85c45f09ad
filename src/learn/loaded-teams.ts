// The teams that an environment has loaded. One whose files have been written again is loaded again.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LoadError } from '../common/errors.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { CHOICE_MARK } from '../pack/pack.ts';
import { readTeamArgument, spellTeam } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';

export interface TeamLoader {
  /** Takes a built-in team's id or a path. Throws a `LoadError`. */
  load(name: string): Promise<PackedTeam>;
  host(team: PackedTeam): TeamHost;
  warn(text: string): void;
}

/** A team as it was last read. */
export interface TeamSource {
  /** Means the same in any working folder. */
  readonly name: string;
  host: TeamHost;
  files: readonly string[];
  /** Changes when its files do. */
  stamp: string;
}

/** Two teams with one key play alike, and have one name. */
export const keyOf = ({ id, name }: PackedTeam): string => `${id} ${name}`;

function fullName(typed: string): string {
  const team = readTeamArgument(typed);
  return team.kind === 'built-in' ? spellTeam(team) : resolve(team.path);
}

function stampOf(name: string, files: readonly string[]): string {
  if (files.length === 0) return '';
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  // The name may be a link, which can be pointed at another checkpoint.
  const target = statOf(name.split(CHOICE_MARK)[0])?.ino;
  return [target, ...files.map(statOf).flatMap((file) => [file?.ino, file?.size, file?.ctimeMs])].join();
}

export class LoadedTeams {
  readonly #loader: TeamLoader;
  readonly #sources = new Map<string, TeamSource>();
  readonly #hosts = new Map<string, TeamHost>();
  /** Whether a team has been added since `closeAllBut`. */
  hasGrown = false;

  constructor(loader: TeamLoader) {
    this.#loader = loader;
  }

  /** Throws a `LoadError`. */
  async read(typed: string): Promise<TeamSource> {
    const name = fullName(typed);
    const known = this.#sources.get(name);
    if (known && known.stamp === stampOf(name, known.files)) return known;
    const team = await this.#loader.load(typed);
    const source = { name, host: this.hostOf(team), files: team.files, stamp: stampOf(name, team.files) };
    this.#sources.set(name, source);
    return source;
  }

  /** A team that no longer loads may be half written, so its last version plays on. */
  async refresh(source: TeamSource): Promise<void> {
    const stamp = stampOf(source.name, source.files);
    if (stamp === source.stamp) return;
    source.stamp = stamp;
    try {
      const team = await this.#loader.load(source.name);
      source.host = this.hostOf(team);
      source.files = team.files;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      this.#sources.delete(source.name);
      this.#loader.warn(`${source.host.team.name} plays on as it was last read: ${error.message}`);
    }
  }

  /** For a source that was saved. What has been read under its name since then is no older. */
  adopt(source: TeamSource): TeamSource {
    return this.#sources.get(source.name) ?? source;
  }

  find(key: string): TeamHost | undefined {
    return this.#hosts.get(key);
  }

  hostOf(team: PackedTeam): TeamHost {
    const known = this.find(keyOf(team));
    if (known) return known;
    const host = this.#loader.host(team);
    this.#hosts.set(keyOf(team), host);
    this.hasGrown = true;
    return host;
  }

  async flush(): Promise<void> {
    await Promise.all([...this.#hosts.values()].map((host) => host.flush()));
  }

  async closeAllBut(kept: ReadonlySet<TeamHost>): Promise<void> {
    const unused = [...this.#hosts.values()].filter((host) => !kept.has(host));
    for (const { team } of unused) this.#hosts.delete(keyOf(team));
    for (const [name, { host }] of this.#sources) if (!kept.has(host)) this.#sources.delete(name);
    this.hasGrown = false;
    await Promise.all(unused.map((host) => host.close()));
  }

  close(): Promise<void> {
    return this.closeAllBut(new Set());
  }
}
