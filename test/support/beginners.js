// Teams with one mistake each. Its line ends in `!`, as a comment, and the pattern is the cure that is shown there.
const python = (body, top = 'from gridsoccer import Param, Team') => `${top}\nclass Mine(Team):\n${body}\n`;
const ACT = '    def act(self, view):\n        return view.ball_direction';
const turn = (...lines) => python(`    def act(self, view):\n        ${lines.join('\n        ')}`);
const COUNTS = '    def act(self, view):\n        self.turns += 1\n        return "W"';

export const PYTHON_FAULTS = {
  'act without self': [python('    def act(view): #!\n        return "W"'), /Write `def act\(self, view\):`/],
  'act without view': [python('    def act(self): #!\n        return "W"'), /Write `def act\(self, view\):`/],
  'self last': [
    python('    def act(view, self): #!\n        return view.ball_direction'),
    /self comes first/,
  ],
  'a hook without self': [
    python(`${ACT}\n    def point_lost(): #!\n        pass`),
    /`def point_lost\(self\):`/,
  ],
  'a hook with a view': [python(`${ACT}\n    def point_start(self, view): #!\n        pass`), /only self/],
  'a name for __init__': [
    python(`    def __init__(self, name): #!\n        pass\n${ACT}`),
    /`def __init__\(self\):`/,
  ],
  'a dataclass with a field': [
    `from dataclasses import dataclass\nfrom gridsoccer import Team\n@dataclass\nclass Mine(Team): #!\n    depth: int\n${ACT}`,
    /give each a default/,
  ],
  'a helper without self': [
    python(
      '    def act(self, view):\n        return self.run(view)\n    def run(view): #!\n        return "W"',
    ),
    /`def run\(self, view\):`/,
  ],
  'a helper called without self': [
    python(
      '    def act(self, view):\n        return run(view) #!\n    def run(self, view):\n        return "W"',
    ),
    /Did you mean self\.run\?/,
  ],
  'no base': [
    `from gridsoccer import Team\nclass Mine: #!\n${ACT}\nclass Other: pass`,
    /`class Mine\(Team\):`\.$/,
  ],
  'no base and no import': [
    `\nclass Team: #!\n${ACT}`,
    /`class Mine\(Team\):`, below `from gridsoccer import Team`/,
  ],
  'no import': [`\nclass Mine(Team): #!\n${ACT}`, /Add `from gridsoccer import Team`/],
  'def for class': [
    `from gridsoccer import Team\ndef Mine(Team): #!\n${ACT}`,
    /`class Mine\(Team\):`, not def/,
  ],
  'no class': ['\ndef act(view): #!\n    return "W"', /Put act in a class/],
  'act not indented': [
    python('    name = "M"\ndef act(self, view): #!\n    return "W"'),
    /Indent it under `class Mine`/,
  ],
  'act indented too far': [
    python('    def __init__(self):\n        def act(self, view): #!\n            return "W"'),
    /inside __init__/,
  ],
  'no act': ['from gridsoccer import Team\nclass Mine(Team): #!\n    name = "M"', /needs a method act/],
  'act in capitals': [python('    def ACT(self, view): #!\n        return "W"'), /Did you mean act\?/],
  'a second class': [python(`${ACT}\nclass Other(Team): #!\n${ACT}`), /it has Mine, Other\. Remove/],
  _init_: [
    python(`    def _init_(self): #!\n        self.turns = 0\n${COUNTS}`),
    /__init__, with two underscores/,
  ],
  'set without self': [
    python(`    def __init__(self):\n        turns = 0 #!\n${COUNTS}`),
    /Write self\.turns here/,
  ],
  'never set': [turn('self.turns += 1 #!'), /Set self\.turns in __init__/],
  'a Param in __init__': [
    python(
      '    def __init__(self):\n        self.depth = Param(9, min=2, max=20) #!\n    def act(self, view):\n        return "W" if view.x > self.depth else "E"',
    ),
    /Put `depth = Param\(\.\.\.\)` there/,
  ],
  n: [turn('return "n" #!'), /Directions are in capitals\. Did you mean N\?/],
  'a direction in words': [turn('return "north-west" #!'), /Did you mean NW\?/],
  'no quotes': [turn('return KICK #!'), /Put it in quotes/],
  'an answer in a variable': [
    turn(
      'move = "W"',
      'if view.tick > 5:',
      '    move = "kick" #!',
      'if view.x < 0: return view.ball_direction',
      'return move',
    ),
    /KICK\?\n {2}returned at \w+\.py:8$/,
  ],
  'a computed answer': [
    turn(
      'if view.x < 0: return str(view.x)',
      'move = view.ball_direction.lower() #!',
      'last = move',
      'return last',
    ),
    /in capitals.*\n {2}returned at \w+\.py:7$/,
  ],
  'an answer from a table': [
    python(
      '    def act(self, view):\n        return WAYS[view.player]',
      'from gridsoccer import Team\nWAYS = {1: "W", 2: "W",\n3: "up", 4: "W"} #!',
    ),
    /Did you mean N\?/,
  ],
  'an answer from __init__': [
    python(
      '    def __init__(self):\n        self.way = "left" #!\n    def act(self, view):\n        return self.way',
    ),
    /Did you mean W\?/,
  ],
  'a helper that returns nothing': [
    python(
      '    def act(self, view):\n        return self.run(view)\n    def run(self, view): #!\n        view.ball_direction',
    ),
    /Is a return missing\?/,
  ],
  'a ball that is not adjacent': [
    turn('ball = view.adjacent_ball #!', 'return ball'),
    /adjacent_ball can be None/,
  ],
  'async act': [
    python('    async def act(self, view):\n        return "W"').replace('view):', 'view): #!'),
    /cannot be async/,
  ],
  'a sense in camel case': [turn('return view.ballDirection #!'), /Did you mean ball_direction\?/],
  'a sense that is called': [turn('return view.ball_direction() #!'), /without \(\)/],
  'a view as a dict': [turn('return view["ball_direction"] #!'), /Write view\.ball_direction/],
  'around with a dot': [turn('return view.around.N #!'), /Write \["N"\]/],
  'around in lower case': [turn('return view.around["n"] #!'), /Did you mean N\?/],
  'a module that is not imported': [turn('return random.choice("NS") #!'), /Add `import random`/],
};

export const PYTHON_WARNINGS = {
  'a hook in camel case': [
    python(`${ACT}\n    def pointLost(self): #!\n        pass`),
    /Did you mean point_lost\?/,
  ],
  'a hook in other words': [
    python(`${ACT}\n    def on_game_end(self): #!\n        pass`),
    /Did you mean game_over\?/,
  ],
  'a hook that is not indented': [python(`${ACT}\ndef point_won(self): #!\n    pass`), /Indent it under/],
  __int__: [python(`    def __int__(self): #!\n        pass\n${ACT}`), /Did you mean __init__/],
  'act twice': [python(`${ACT}\n    def act(self, view): #!\n        return "W"`), /replaces the one above/],
  'a class twice': [python(`${ACT}\nclass Mine(Team): #!\n${ACT}`), /replaces the one above/],
  'a Param outside the class': [
    python(ACT, 'from gridsoccer import Param, Team\ndepth = Param(2, min=1, max=3) #!'),
    /class's body/,
  ],
  'a test that is never true': [
    turn('if view.around["W"] == "Ball": return "KICK" #!', 'return "W"'),
    /It gives empty, ball/,
  ],
};

const script = (players, beside = '') =>
  `export default {\nname: 'Mine',\n${beside}\ncreate() {\nreturn {\n${players}\n};\n},\n};\n`;
const PLAYS = 'act: (view) => view.ballDirection,';
const act = (...lines) => script(`act(view) {\n${lines.join('\n')}\n},`);

export const SCRIPT_FAULTS = {
  'no export': [
    `// export default\nconst other = {\n};\nconst team = { //!\n  create: () => ({ ${PLAYS} }),\n};`,
    /`export default team;`/,
  ],
  'a named export': [`\nexport const mine = { create: () => ({ ${PLAYS} }) }; //!`, /`export default mine;`/],
  'an exported class': ["\nexport default class Mine { //!\n  act() { return 'W'; }\n}", /new Mine\(setup\)/],
  'a class with no export': ["\nclass Mine { //!\n  act() { return 'W'; }\n}", /new Mine\(setup\)/],
  'act alone': ["\nfunction act(view) { //!\n  return 'W';\n}", /Write export default \{/],
  'act without create': [`\nexport default { //!\n${PLAYS}\n};`, /has no create/],
  'a second team': [`${script(PLAYS)}export default {}; //!`, /A file holds one team/],
  'act that create does not return': [
    "export default {\ncreate() { //!\nfunction act() { return 'W'; }\n},\n};",
    /End create with/,
  ],
  'act beside create': [`export default {\n${PLAYS}\ncreate: () => ({}), //!\n};`, /End create with/],
  'act without view': [script('act() {\nreturn view.ballDirection; //!\n},'), /as in act\(view\)/],
  'log that create does not take': [act("log('here'); //!"), /create\(\{ log \}\)/],
  'a helper that is not imported': [act('return walkTo(view, view); //!'), /import \{ walkTo \}/],
  'no quotes': [act('return KICK; //!'), /Put it in quotes/],
  n: [act("return 'n'; //!"), /Directions are in capitals\. Did you mean N\?/],
  'a direction in words': [act("return 'north-west'; //!"), /Did you mean NW\?/],
  'an answer in a variable': [
    act(
      "let move = 'W';",
      'if (view.tick > 5)',
      "move = 'kick'; //!",
      'const last = move;',
      "return view.x ? last : 'W';",
    ),
    /KICK\?\n {2}returned at \w+\.ts:11:1$/,
  ],
  'a variable that is never set': [
    act('let move; //!', "if (view.x < 0) move = 'W';", 'return move;'),
    /in every case/,
  ],
  'an answer from an earlier call': [
    script("pointStart() {\nthis.way = 'left'; //!\n},\nact() {\nreturn this.way;\n},"),
    /Did you mean W\?/,
  ],
  'an answer from a table': [
    act("const ways = ['W', 'W', 'W',", "'up', 'W']; //!", 'return ways[view.player];'),
    /Did you mean N\?/,
  ],
  'async act': [script("async act() {\nreturn 'W'; //!\n},"), /cannot be async/],
  'a sense that is called': [act('return view.ballDirection(); //!'), /without \(\)/],
};

export const SCRIPT_WARNINGS = {
  'a hook in snake case': [script(`${PLAYS}\npoint_lost() {}, //!`), /Did you mean pointLost\?/],
  'a hook in other words': [script(`${PLAYS}\nonGameEnd() {}, //!`), /Did you mean gameOver\?/],
  'a hook beside create': [script(PLAYS, 'pointWon() {}, //!'), /Put it beside act/],
  'a hook that is not returned': [
    `export default { create() {\nfunction pointWon() {} //!\nreturn { ${PLAYS} };\n} };`,
    /Add it beside act/,
  ],
  'a hook outside the team': [`${script(PLAYS)}function pointWon() {} //!`, /Add it beside act/],
  'a hook with a view': [script(`${PLAYS}\npointLost(view) {}, //!`), /Write pointLost\(\)/],
  'self for act': [script("act(self, view) { return 'W'; }, //!"), /Write act\(view\)/],
  'a misspelt constructor': [
    "class Players {\nconstuctor() {} //!\nact() { return 'W'; }\n}\nexport default { create: () => new Players() };",
    /Did you mean constructor\?/,
  ],
  'params in create': [
    script(`${PLAYS}\nparams: { depth: { value: 2, min: 1, max: 3 } }, //!`),
    /beside name and create/,
  ],
  'parameters for params': [
    script(PLAYS, 'parameters: { depth: { value: 2, min: 1, max: 3 } }, //!'),
    /Did you mean params\?/,
  ],
  'a sense in snake case': [
    act("return view.ball_distance < 2 ? 'KICK' : 'W'; //!"),
    /Did you mean ballDistance\?/,
  ],
  "Python's adjacent_ball": [act("return view.adjacent_ball ? 'KICK' : 'W'; //!"), /adjacentBall\(view\)/],
  'around in lower case': [act("return view.around.w ? 'KICK' : 'W'; //!"), /in capitals/],
  'a test that is never true': [
    act("return view.around.W === 'Ball' ? 'KICK' : 'W'; //!"),
    /It gives empty, ball/,
  ],
};

export const lineOfMistake = (source) => source.split('\n').findIndex((line) => line.endsWith('!')) + 1;
