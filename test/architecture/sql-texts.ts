// Works out, without running it, the SQL texts that an expression in the source can come to.
import { SymbolFlags } from 'typescript/sync';
import * as is from 'typescript/ast/is';
import { nodesUnder } from './program.ts';

/** Marks a parameter until the statement is whole and they can be numbered. */
const PARAMETER = '\u0001';

export const isSqlTemplate = (node) =>
  is.isTaggedTemplateExpression(node) && ['sql', 'prepared'].includes(node.tag.getText());

const isFunction = (node) =>
  is.isArrowFunction(node) || is.isFunctionDeclaration(node) || is.isMethodDeclaration(node);

/** Every alternative of every part appears in some text, though not in every combination. */
function combined(parts) {
  const count = Math.max(...parts.map((alternatives) => alternatives.length));

  return Array.from({ length: count }, (_, n) => parts.map((each) => each[n % each.length]).join(''));
}

/** `standIns` gives, by file and expression, a typical text for SQL that is only known while running. */
export function sqlReader({ checker, nodes, pathOf, placeOf }, standIns) {
  const calls = nodes(is.isCallExpression);
  const used = { templates: new Set(), standIns: new Set() };

  const typesOf = (node) => {
    const type = checker.getTypeAtLocation(node);

    return type.isUnionType() ? type.getTypes() : [type];
  };
  const isSql = (node) => typesOf(node).some((type) => type.getSymbol()?.name === 'Sql');
  const calledBy = (call) => checker.getResolvedSignature(call)?.declaration?.resolve();

  function declarationOf(node) {
    const symbol = checker.getSymbolAtLocation(node);
    const target = symbol && symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

    return target?.valueDeclaration?.resolve();
  }

  /** A scope holds, for each function being read, the call that it is read for and that call's own scope. */
  function ofParameter(parameter, scope) {
    const owner = parameter.parent;
    const name = (owner.name ?? owner.parent.name)?.getText();
    const callers = scope.has(owner)
      ? [scope.get(owner)]
      : calls
          .filter((call) => call.expression.getText().endsWith(name) && calledBy(call) === owner)
          .map((call) => ({ call, scope }));

    return callers.flatMap(({ call, scope: outer }) => {
      const given = call.arguments[[...owner.parameters].indexOf(parameter)] ?? parameter.initializer;

      return given ? textsOf(given, outer) : [];
    });
  }

  function ofCall(call, scope) {
    const name = call.expression.getText();
    if (name === 'jsonb') return [`${PARAMETER}::jsonb`];
    if (name === 'raw') return textsOf(call.arguments[0], scope);
    // The write that goes alongside is a statement in its own right.
    if (name === 'alongside') return textsOf(call.arguments[1], scope);

    const called = calledBy(call);
    if (!called?.body) return [];

    const results = is.isBlock(called.body)
      ? nodesUnder(called.body, is.isReturnStatement, (node) => !isFunction(node)).map(
          (each) => each.expression,
        )
      : [called.body];

    return results.flatMap((result) => textsOf(result, new Map(scope).set(called, { call, scope })));
  }

  function ofTemplate(template, ofHole) {
    if (!is.isTemplateExpression(template)) return [template.text];

    const spans = [...template.templateSpans].flatMap((span) => [
      ofHole(span.expression),
      [span.literal.text],
    ]);

    return combined([[template.head.text], ...spans]);
  }

  function textsOf(node, scope) {
    const key = `${pathOf(node)}: ${node.getText()}`;
    if (key in standIns) return (used.standIns.add(key), [standIns[key]]);

    const surely = (hole) => {
      const texts = textsOf(hole, scope);
      if (texts.length === 0)
        throw new Error(`${placeOf(hole)}: cannot tell what ${hole.getText()} comes to`);

      return texts;
    };

    if (isSqlTemplate(node)) {
      used.templates.add(node);

      return ofTemplate(node.template, (hole) => (isSql(hole) ? surely(hole) : [PARAMETER]));
    }
    if (is.isTemplateExpression(node)) return ofTemplate(node, surely);
    if (is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node)) return [node.text];
    if (is.isConditionalExpression(node))
      return [node.whenTrue, node.whenFalse].flatMap((each) => textsOf(each, scope));
    if (is.isBinaryExpression(node)) return [node.left, node.right].flatMap((each) => textsOf(each, scope));
    if (is.isCallExpression(node)) return ofCall(node, scope);
    if (is.isObjectLiteralExpression(node))
      return [...node.properties].flatMap((each) => textsOf(each.initializer, scope));
    if (is.isIdentifier(node) || is.isPropertyAccessExpression(node)) {
      if (node.getText() === 'empty') return [''];

      const declaration = declarationOf(node);
      if (declaration && is.isParameterDeclaration(declaration)) return ofParameter(declaration, scope);

      return declaration?.initializer ? textsOf(declaration.initializer, scope) : [];
    }

    // Brackets, casts, and a table of fragments that is looked up by a key.
    return node.expression ? textsOf(node.expression, scope) : [];
  }

  function statementsOf(node) {
    const numbered = (text) => text.split(PARAMETER).reduce((whole, part, n) => `${whole}$${n}${part}`);

    return [...new Set(textsOf(node, new Map()))].map(numbered);
  }

  return { statementsOf, isSql, used };
}
