// The grammar, over tokens: each literal here names a token kind of tokens.ts.
// Every rule commits on its first token or two, so no text is parsed twice and the time is linear. `Stop` keeps it so
// after an error. Only rules of one token have a label, since a label hides where inside its rule the parse failed.
// tsc does not check these actions. Anything more than building a node belongs in actions.ts, which is `t`.

{
  const t = options.actions;
  const at = () => t.locate(peg$savedPos, peg$currPos);
  const node = (kind, fields) => {
    fields.kind = kind;
    fields.loc = at();
    return fields;
  };
  const stop = () => {
    throw peg$buildStructuredError(peg$maxFailExpected, null, peg$computeLocation(peg$maxFailPos, peg$maxFailPos));
  };
  // Starting the parser makes hundreds of closures, and the engine's code for them is best if they are made only once.
  t.parseQuietly = (codes) => {
    [input, peg$currPos, peg$silentFails] = [codes, 0, 1];
    const items = peg$parseFile();
    return peg$currPos === codes.length ? items : undefined;
  };
}

File = Gap @(@Item End)*

Gap = ("newline" / ";")*
End "the end of the statement" = ("newline" / ";")+ / &"}" / &{ return t.follows(offset(), "dedent"); }

// Items

Item
  = Import / Impl / Trait / Const / Alias / ItemSection
  / attributes:Attributes item:(Fun / TypeItem / Let / Expr) { return t.attach(attributes, item); }

ItemSection = isPrivate:Visibility Gap members:(@Item End)* "dedent" { return node("section", { isPrivate, members }); }
Visibility = "public" { return false; } / "private" { return true; }

Import = "module" path:Path alias:("as" @Name)? { return node("module", { path, alias: alias ?? undefined }); }
Const = "const" name:Name type:Annotation "=" value:Expr { return node("const", { name, type, value }); }

Alias = "alias" name:Name params:TypeParameters "=" type:Type { return node("alias", { name, params, type }); }

Attributes = lists:("attr" "[" @Attribute|1.., ","| ","? "]")* { return lists.length > 0 ? lists.flat() : lists; }
Attribute = name:Name value:(":" @Literal)?
  { return { name, enabled: value?.value !== false, value: value?.kind === "bool" ? undefined : (value ?? undefined), loc: at() }; }

Fun = template:("template" "</" @TemplateParameter|1.., ","| ","? "/>")? attributes:Attributes
  "fun" name:Name "(" params:FunParameter|.., ","| ","? ")" result:Result from:From? body:Body?
  { return node("fun", { attributes, template: template ?? [], name, params, result, from: from ?? undefined, body: body ?? undefined }); }
TemplateParameter = name:Name bounds:(":" @Type|1.., "+" / "|"|)? { return { name, bounds: bounds ?? [] }; }
FunParameter = parameter:Parameter fallback:("=" @Expr)? { return fallback ? { ...parameter, fallback } : parameter; }
From = &{ return t.isWord(offset(), "from"); } "name" @Source|1.., ","|
Source = behind:"@"? name:Name { return { ...name, isBehind: behind !== null }; }
Result = type:ResultType? { return type ?? undefined; }
Annotation = type:(":" @Type)? { return type ?? undefined; }
Parameter = mode:Mode name:Name type:Annotation { return t.parameter(mode, name, type, at()); }
Mode = "mut" "&" { return "&mut"; } / "&" "mut" { return "&mut"; } / "&" { return "&"; } / "mut" { return "mut"; } / ""

TypeItem = "type" name:Name params:TypeParameters traits:("with" @Name|1.., "|" / ","|)? body:(Cases / Fields) "dedent"
  { return node("type", { attributes: [], name, params, traits: traits ?? [], ...body }); }
TypeParameters = names:("<" @Name|1.., ","| ","? ">")? { return names ?? []; }
Cases = "=" Bar? members:Case|1.., Bar| Gap { return { isUnion: true, members }; }
Bar = "arm" / "|"
Case = name:Name type:("of" @Type)? { return node("member", { name, type: type ?? undefined }); }
Fields = Gap members:(@Field (End / "," Gap))* { return { isUnion: false, members }; }
Field
  = name:Name ":" type:Type { return node("member", { name, type }); }
  / isPrivate:Visibility body:Fields "dedent" { return node("section", { isPrivate, members: body.members }); }

Impl = "impl" path:Path params:TypeParameters members:Members { return node("impl", { path, params, members }); }
Members = Gap @(@Member End)* "dedent"
Member = Trait / Method / isPrivate:Visibility members:Members { return node("section", { isPrivate, members }); }
Method = attributes:Attributes fun:Fun { return t.attach(attributes, fun); }
Trait = "trait" path:Path args:TypeArguments? Gap functions:(@Method End)* "dedent"
  { return node("trait", { path, args: args ?? [], functions }); }

// Types

Type = Enter @(BareType / Fail) Leave
BareType
  = mutable:("mut" !"&")? first:TypeFactor rest:("*" @TypeFactor)* result:ResultType? &{ return !mutable || result; }
  { return t.type(mutable !== null, first, rest, result, at()); }
TypeFactor
  = path:Path args:TypeArguments? (&{ return args && path[0].text === "lanes"; } "(" ")")? { return node("named", { path, args: args ?? [] }); }
  / "(" parts:Type|.., ","| comma:","? ")" { return { parts, comma: comma !== null, loc: at() }; }
  / ("&" "mut" / "mut" "&") target:TypeOperand { return node("borrow", { mutable: true, target }); }
  / "&" target:TypeOperand { return node("borrow", { mutable: false, target }); }
  / "&&" target:TypeOperand { return node("borrow", { mutable: false, target: node("borrow", { mutable: false, target }) }); }
  / "number" { return node("count", { text: t.text(offset()) }); }
  / "string" { return node("text", { value: t.text(offset()) }); }
TypeOperand = Enter @(BareOperand / Fail) Leave
BareOperand
  = mutable:("mut" !"&")? factor:TypeFactor result:ResultType? &{ return !mutable || result; }
  { return t.type(mutable !== null, factor, [], result, at()); }
ResultType = "->" @(Type / Stop)
TypeArguments = "<" @Type|1.., ","| ","? ">"

// Patterns

Pattern
  = path:Path args:PatternAtom* { return t.casePattern(path, args, at()); }
  / PatternAtom
PatternAtom
  = path:Path { return t.casePattern(path, [], at()); }
  / "mut" name:Name { return node("name", { name, mutable: true }); }
  / "(" parts:TypedPattern|.., ","| comma:","? ")" { return parts.length === 1 && !comma ? parts[0] : node("tuple", { parts }); }
  / value:Literal { return node("literal", { value }); }
  / "-" operand:Number { return node("literal", { value: node("unary", { operator: "-", operand }) }); }
Alternatives = options:Pattern|1.., Bar| { return options.length === 1 ? options[0] : node("either", { options }); }
TypedPattern = pattern:Alternatives type:Annotation { return type ? node("typed", { pattern, type }) : pattern; }

// Statements

Body = "newline"? @Block
Block = "{" Gap statements:(@Statement End)* ("}" / Stop) { return node("block", { statements }); }
Statement = attributes:Attributes statement:(Let / Expr) { return t.attach(attributes, statement); }

Let = "let" recursive:"rec"? mutable:"mut"? patterns:Pattern|1.., ","| type:Annotation "=" values:Expr|1.., ","|
  { return t.binding(recursive !== null, mutable !== null, patterns, type, values, at()); }

// Expressions

Expr = Enter @(BareExpr / Fail) Leave
BareExpr
  = first:Unary rest:(Operator (Unary / Stop))* assignment:(AssignOperator (Expr / Stop))?
  { return rest.length > 0 || assignment ? t.operators(first, rest, assignment) : first; }

Operator "an operator"
  = ("+" / "-" / "*" / "/" / "==" / "<" / "!=" / "<=" / "%" / "&&" / "||" / "&" / "|" / "^" / "<<" / "<|") { return t.infix(offset(), 1); }
  / !ShiftAssign ">" second:(Touching @(">" / "="))? "newline"? { return t.infix(offset(), second ? 2 : 1); }
AssignOperator "an operator"
  = ("<-" / "+=" / "-=" / "*=" / "/=" / "%=" / "^=" / "|=" / "&=" / "<<=") { return t.infix(offset(), 1); }
  / ShiftAssign { return t.infix(offset(), 3); }
ShiftAssign = ">" Touching ">" Touching "="

Unary
  = prefixes:Prefix* head:Postfix args:(&{ return t.startsArgument(offset()); } @Postfix)*
  { return t.application(prefixes, head, args); }
Prefix = ("&" "mut" / "-" / "!" / "&" / "@") { return { operator: t.join(offset(), peg$currPos), loc: at() }; }

Postfix = head:Primary suffixes:Suffix* { return { head, suffixes }; }
Suffix
  = "." name:(Name / Position) { return node("field", { name }); }
  / &"?" Touching "?" { return node("try", {}); }
  / &"(" Touching list:Brackets { return node("call", { args: list.parts }); }
  / &"[" Touching "[" indices:Index|1.., ","| ","? ("]" / Stop) { return node("index", { indices }); }
  / "</" args:Type|1.., ","| ","? "/>" { return node("instance", { args }); }
  / &"<" &{ return t.followsGenericBuiltin(offset()); } args:TypeArguments &"(" { return node("instance", { args }); }
Position = "number" { return { text: t.text(offset()), loc: at() }; }
Index
  = start:Expr? range:(":" @Expr? @(":" @Expr?)?)? &{ return start || range; }
  { return range ? node("range", { start: start ?? undefined, end: range[0] ?? undefined, step: range[1] ?? undefined }) : start; }

Primary
  = name:Name { return { kind: "name", name, loc: name.loc }; }
  / Literal / Format / Brackets / Block / If / Loop / Match / Lambda
  / "[" elements:Element|.., "," / ";"| ("," / ";")? ("]" / Stop) { return t.vec(elements, at()); }
  / "list" elements:Expr|.., ","| ","? ("}" / Stop) { return node("list", { elements }); }
  / "splice" body:Block { return node("splice", { body }); }
  / "return" value:Expr? { return node("return", { value: value ?? undefined }); }
  / ("break" / "continue") { return node(t.kind(offset()), {}); }
  / "broken" { return t.broken(offset()); }
Element = value:Expr { return { value, followsSemicolon: t.follows(offset(), ";") }; }

Format = "format" pieces:(Text / Hole)* "formatEnd" { return node("format", { pieces }); }
Text = "string" { return t.text(offset()); }
Hole = "hole" value:(Expr / Stop) specification:(Specification / Stop) { return { value, specification }; }
Specification = "specification" { return { text: t.text(offset()), loc: at() }; }

Argument = &("name" "=") name:Name "=" value:(Expr / Stop) { return node("named", { name, value }); } / Expr
Brackets = "(" parts:Argument|.., ","| comma:","? (")" / Stop) { return { parts, comma: comma !== null, loc: at() }; }
Literal = Number / Bool / "string" { return node("string", { value: t.text(offset()) }); }
Number = "number" { return node("number", { text: t.text(offset()) }); }
Bool = ("true" / "false") { return node("bool", { value: t.kind(offset()) === "true" }); }

If = branches:Branch|1.., "else"| otherwise:("else" @Block)? { t.chain(branches.length - 1, branches[0].condition); return node("if", { branches, otherwise: otherwise ?? undefined }); }
Branch = "if" "(" condition:Expr (")" / Stop) body:Body { return { condition, body }; }

Loop
  = "while" "(" condition:Expr (")" / Stop) body:Body { return node("while", { attributes: [], condition, body }); }
  / "for" "(" pattern:PatternAtom head:LoopHead (")" / Stop) body:Body { return node(head.kind, { attributes: [], pattern, ...head, body }); }
LoopHead
  = "from" start:Expr "to" end:Expr step:("step" @Expr)? { return { kind: "for", start, end, step: step ?? undefined }; }
  / "in" source:Expr { return { kind: "forIn", source }; }

Match = "match" subject:Expr "with" Bar arms:Arm|1.., "arm"| { return node("match", { subject, arms }); }
Arm = pattern:Alternatives guard:("if" "(" @Expr (")" / Stop))? "->" body:(Expr / Stop)
  { return { pattern, guard: guard ?? undefined, body, loc: at() }; }

Lambda = "lambda" captures:("[" @Capture|.., ","| ","? "]")? "(" params:Parameter|.., ","| ","? ")" result:Result body:Body
  { return node("lambda", { captures: captures ?? [], params, result, body }); }
Capture = mode:Mode name:Name inner:("(" @Name ")")? { return t.capture(mode, name, inner, at()); }

// Pieces

Name = "name" { return { text: t.text(offset()), loc: at() }; }
Path = Name|1.., "."|
Touching = &{ return t.touches(offset()); }
// Nothing else could follow here, so the parse ends with the error instead of trying other rules.
Stop = &{ stop(); } .
// These count the depth, which also grows without brackets, as in `return return …`.
Enter = &{ return t.enter(offset()); }
Leave = &{ return t.leave(); }
Fail = Leave &{ return false; } .
