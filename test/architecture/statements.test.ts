// Every raw statement in the source is given to Postgres, which checks it against the migrated schema without running
// it, and says what its rows are. Those are compared with the row type that the source declares.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { testDatabase } from '@mannerly/testing';
import pg from 'pg';
import * as is from 'typescript/ast/is';
import { openProgram } from './program.ts';
import { rowProblems } from './row-types.ts';
import { isSqlTemplate, sqlReader } from './sql-texts.ts';
import { STAND_INS } from './stand-ins.ts';

let database, client, program;

beforeAll(async () => {
  database = await testDatabase();
  client = new pg.Client(database.db.connection);
  await client.connect();
  program = openProgram();
});

afterAll(async () => {
  program.close();
  await client.end();
  await database.close();
});

/** The columns that a statement would give. Postgres plans it, but it is not run. */
function describeStatement(text) {
  return new Promise((resolve, reject) => {
    let columns = [];

    client.query({
      submit(connection) {
        connection.parse({ text });
        connection.describe({ type: 'S' });
        connection.sync();
      },
      handleRowDescription: ({ fields }) => (columns = fields),
      handleError: reject,
      handleReadyForQuery: () => resolve(columns),
    });
  });
}

const isQueryCall = (node) =>
  is.isCallExpression(node) && node.expression.getText().endsWith('.query') && node.arguments.length === 1;

test('every raw statement fits the schema, and gives the rows that its type declares', async () => {
  const reader = sqlReader(program, STAND_INS);
  const problems = [];
  let checked = 0;

  async function check(expression, rowType) {
    try {
      for (const text of reader.statementsOf(expression)) {
        const columns = await describeStatement(text);
        const wrong = rowType ? rowProblems(program.checker, rowType, columns) : [];

        problems.push(...wrong.map((problem) => `${program.placeOf(expression)}: ${problem}`));
        checked++;
      }
    } catch (error) {
      problems.push(`${program.placeOf(expression)}: ${error.message}`);
    }
  }

  for (const call of program.nodes(isQueryCall).filter((each) => reader.isSql(each.arguments[0]))) {
    const [rows] = program.checker.getTypeArguments(program.checker.getTypeAtLocation(call));

    await check(call.arguments[0], program.checker.getTypeArguments(rows)[0]);
  }
  // What is left is handed on to be run elsewhere, so it must be a whole statement.
  for (const template of program.nodes(isSqlTemplate))
    if (!reader.used.templates.has(template) && !program.pathOf(template).endsWith('db/src/sql.ts'))
      await check(template);

  expect([...new Set(problems)]).toEqual([]);
  expect(Object.keys(STAND_INS).filter((key) => !reader.used.standIns.has(key))).toEqual([]);
  expect(checked).toBeGreaterThan(50);
});

test('a statement that names no real column is refused', async () => {
  await expect(describeStatement('SELECT colour FROM hosts')).rejects.toThrow('"colour" does not exist');
});
