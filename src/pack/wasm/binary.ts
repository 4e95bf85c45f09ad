// Just enough of WebAssembly's binary format to take a valid module apart and put it together again.

export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  export: 7,
  code: 10,
} as const;
const HEADER = Buffer.from('\0asm\x01\0\0\0', 'latin1');

export class ByteReader {
  readonly #bytes: Buffer;
  offset = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.offset >= this.#bytes.length;
  }

  take(count: number): Buffer {
    this.offset += count;
    return this.#bytes.subarray(this.offset - count, this.offset);
  }

  rest(): Buffer {
    return this.take(this.#bytes.length - this.offset);
  }

  byte(): number {
    return this.#bytes.readUInt8(this.offset++);
  }

  /** A LEB128 number. */
  number(signed = false): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return signed && byte & 64 ? value - scale * 128 : value;
    }
  }

  /** Text that ends in a zero byte. */
  text(): string {
    const start = this.offset;
    while (this.byte() !== 0);
    return this.#bytes.toString('utf8', start, this.offset - 1);
  }
}

export function encodeNumber(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 128; rest >>>= 7) bytes.push((rest & 127) | 128);
  return Buffer.from([...bytes, rest]);
}

export const withLength = (bytes: Buffer): Buffer => Buffer.concat([encodeNumber(bytes.length), bytes]);

export interface Section {
  readonly id: number;
  readonly body: Buffer;
}

export function sectionsOf(module: Buffer): Section[] {
  const reader = new ByteReader(module.subarray(HEADER.length));
  const sections: Section[] = [];
  while (!reader.done) sections.push({ id: reader.byte(), body: reader.take(reader.number()) });
  return sections;
}

export function moduleOf(sections: readonly Section[]): Buffer {
  return Buffer.concat([HEADER, ...sections.flatMap(({ id, body }) => [Buffer.of(id), withLength(body)])]);
}

/** What follows the name, if this is a custom section with that name. */
export function customContent({ id, body }: Section, name: string): Buffer | undefined {
  if (id !== SECTION.custom) return undefined;
  const reader = new ByteReader(body);
  return reader.take(reader.number()).toString() === name ? reader.rest() : undefined;
}
