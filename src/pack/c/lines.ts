// Reads the line table that clang leaves in a module. Section 6.2 of DWARF 4 gives the format.
import { posix } from 'node:path';
import { ByteReader, customContent, sectionsOf } from '../wasm/binary.ts';

const VERSION = 4;
const OPCODE = { extended: 0, copy: 1, advanceAddress: 2, advanceLine: 3, setFile: 4, constantAdd: 8 };
const EXTENDED = { endSequence: 1, setAddress: 2 };
/** The linker moves the rows of functions that it has dropped to the very end. */
const DROPPED = 0xffff_fffe;

interface Row {
  readonly address: number;
  /** Absent where a stretch of code ends. */
  readonly path?: string;
  readonly line: number;
}

function readHeader(reader: ByteReader) {
  // The header's length, and three fields that are the same for all WebAssembly.
  reader.take(7);
  const lineBase = reader.take(1).readInt8();
  const lineRange = reader.byte();
  const firstSpecial = reader.byte();
  const operandCounts = [0, ...reader.take(firstSpecial - 1)];
  const folders = [''];
  for (let folder = reader.text(); folder !== ''; folder = reader.text()) folders.push(folder);
  const paths = [''];
  for (let name = reader.text(); name !== ''; name = reader.text()) {
    const [folder] = [reader.number(), reader.number(), reader.number()];
    paths.push(posix.resolve('/', folders[folder], name));
  }
  return { lineBase, lineRange, firstSpecial, operandCounts, paths };
}

function* rowsOf(reader: ByteReader): Generator<Row> {
  const { lineBase, lineRange, firstSpecial, operandCounts, paths } = readHeader(reader);
  const stride = (opcode: number) => Math.floor((opcode - firstSpecial) / lineRange);
  let [address, file, line] = [0, 1, 1];
  while (!reader.done) {
    const opcode = reader.byte();
    if (opcode >= firstSpecial) {
      address += stride(opcode);
      line += lineBase + ((opcode - firstSpecial) % lineRange);
      yield { address, path: paths[file], line };
    } else if (opcode === OPCODE.extended) {
      const instruction = reader.take(reader.number());
      if (instruction[0] === EXTENDED.setAddress) address = instruction.readUInt32LE(1);
      if (instruction[0] !== EXTENDED.endSequence) continue;
      yield { address, line };
      [address, file, line] = [0, 1, 1];
    } else if (opcode === OPCODE.copy) yield { address, path: paths[file], line };
    else if (opcode === OPCODE.advanceAddress) address += reader.number();
    else if (opcode === OPCODE.advanceLine) line += reader.number(true);
    else if (opcode === OPCODE.setFile) file = reader.number();
    else if (opcode === OPCODE.constantAdd) address += stride(255);
    else for (let left = operandCounts[opcode]; left > 0; left--) reader.number();
  }
}

/** For each stretch of a module's code, where it starts and its file and line if that is in `folder`. */
export function linesOf(module: Buffer, folder: string): [address: number, place: string][] {
  const table = sectionsOf(module).flatMap((section) => customContent(section, '.debug_line') ?? []);
  const reader = new ByteReader(Buffer.concat(table));
  const lines: [number, string][] = [];
  while (!reader.done) {
    const unit = new ByteReader(reader.take(reader.take(4).readUInt32LE()));
    if (unit.take(2).readUInt16LE() !== VERSION) continue;
    let place = '';
    for (const { address, path, line } of rowsOf(unit)) {
      // Library code that was inlined into the team's goes by the team's last line.
      if (path === undefined) place = '';
      else if (path.startsWith(folder) && line > 0) place = `${path.slice(folder.length)}:${line}`;
      if (address < DROPPED) lines.push([address, place]);
    }
  }
  lines.sort(([a], [b]) => a - b);
  return lines.filter(([, place], index) => place !== lines[index - 1]?.[1]);
}
