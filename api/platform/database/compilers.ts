// With a bound limit, SQLite prepares a statement again each time that it runs, and PostgreSQL
// plans it again. Written out, the plan is kept.
import { PostgresQueryCompiler, SqliteQueryCompiler, ValueNode, type LimitNode } from 'kysely';

function writtenOut(node: LimitNode): LimitNode {
  const { limit } = node;
  return ValueNode.is(limit) ? { ...node, limit: ValueNode.createImmediate(limit.value) } : node;
}

export class SqliteCompiler extends SqliteQueryCompiler {
  protected override visitLimit(node: LimitNode) {
    super.visitLimit(writtenOut(node));
  }
}

export class PostgresCompiler extends PostgresQueryCompiler {
  protected override visitLimit(node: LimitNode) {
    super.visitLimit(writtenOut(node));
  }
}
