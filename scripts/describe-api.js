// The editor's completions, taken from the declaration files so that they cannot drift from the code.
import ts from 'typescript-js';

const [CONTRACT, KIT] = ['dist/game/team.d.ts', 'dist/kit/index.d.ts'];

const oneLine = (text) => text.replace(/\s+/g, ' ');

export function describeApi() {
  const program = ts.createProgram([CONTRACT, KIT], {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const exportsOf = (path) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
      .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));

  function entry(symbol) {
    const { name, questionToken, end } = symbol.valueDeclaration;
    const signature = name.getSourceFile().text.slice((questionToken ?? name).end, end);
    const doc = ts.displayPartsToString(symbol.getDocumentationComment(checker));
    return {
      name: symbol.name,
      signature: oneLine(signature).replace(/;$/, ''),
      doc: oneLine(doc).replaceAll('`', ''),
    };
  }

  const interfaces = exportsOf(CONTRACT)
    .filter(({ name }) => ['View', 'Setup', 'Draw', 'Field', 'Players'].includes(name))
    .map((symbol) => [symbol.name, checker.getDeclaredTypeOfSymbol(symbol).getProperties().map(entry)]);
  const kit = exportsOf(KIT).filter(
    ({ flags }) => flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Variable),
  );
  return { ...Object.fromEntries(interfaces), kit: kit.map(entry) };
}
