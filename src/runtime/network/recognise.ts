// Tells a team that is a network and nothing more, by reading it as text and data.
import * as z from 'zod/mini';
import { parseJson } from '../../formats/json.ts';
import { OBSERVATION_SIZES, type Observation } from '../../kit/encoder.ts';
import { type Network, whyUnplayable } from '../../kit/network-format.ts';
import { ACTIVATIONS, FUNCTIONS, type FunctionName } from '../../kit/network-functions.ts';
import { countValues } from '../../kit/network-layers.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import { NETWORK_JSON } from '../../teams/learner/network.ts';

/** Such a turn takes under a millisecond, and the network 8 MB, so neither needs a judge to watch it. */
const MOST_WEIGHTS = 1_000_000;
const MOST_LAYERS = 1000;
const MOST_VALUES = 50_000;

/** The team.js of python/gridsoccer/learn/_team_files.py, with any name and any comments above it. */
const EXPORTED_TEAM =
  /^(?:\/\/.*\n)*import \{ networkPolicy \} from 'gridsoccer\/kit';\nimport network from '\.\/network\.json' with \{ type: 'json' \};\n\nexport default \{\n {2}name: "(?:[^"\\\n]|\\.)*",\n {2}create: \(setup\) => networkPolicy\(setup, network\),\n\};\n$/;

const numbers = z.array(z.number());
const someNumbers = numbers.check(z.minLength(1));

// Strict, since the kit tells a layer's kind by the names that it has.
const layerSchema = z.union([
  z.strictObject({
    weights: z.array(someNumbers),
    biases: someNumbers,
    activation: z.enum(ACTIVATIONS),
    from: z.optional(z.number()),
  }),
  z.strictObject({ pick: numbers }),
  z.strictObject({
    apply: z.enum(Object.keys(FUNCTIONS) as FunctionName[]),
    from: numbers,
    size: z.number(),
  }),
]);

const networkSchema = z.object({
  version: z.literal([1, 2]),
  observation: z.enum(Object.keys(OBSERVATION_SIZES) as Observation[]),
  masked: z.boolean(),
  sample: z.boolean(),
  memory: z.optional(
    z.object({
      per: z.enum(['player', 'team']),
      episode: z.enum(['point', 'game']),
      start: numbers,
      next: numbers,
    }),
  ),
  constants: z.optional(numbers),
  layers: z.array(layerSchema).check(z.maxLength(MOST_LAYERS)),
});

/** Undefined for any other team. That includes a faulty network, whose fault a judge must report. */
export function networkIn(code: TeamCode): Network | undefined {
  if (code.kind === 'built-in') return code.id === 'learner' ? JSON.parse(NETWORK_JSON) : undefined;
  if (code.kind !== 'script') return undefined;
  // The source map has the files as they were compiled, whatever has become of them since.
  const { sources, sourcesContent }: Record<string, string[]> = JSON.parse(code.sourceMap);
  const textOf = (file: string) => sourcesContent[sources.indexOf(file)] ?? '';
  if (!EXPORTED_TEAM.test(textOf(code.entry).replaceAll('\r\n', '\n'))) return undefined;
  const { data } = networkSchema.safeParse(parseJson(textOf('network.json'), MOST_WEIGHTS));
  if (!data) return undefined;
  const size = OBSERVATION_SIZES[data.observation];
  return whyUnplayable(data, size) || countValues(data, size) > MOST_VALUES ? undefined : data;
}
