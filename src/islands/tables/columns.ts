import type { ReactNode } from 'react';

export interface Column<Row> {
  label: string;
  cell: (row: Row) => ReactNode;
  /** The API's name for sorting by it. */
  sort?: string;
  /** Text sorts from A at first, dates and numbers from the highest. Numbers align right. */
  type?: 'text' | 'date' | 'number';
}

export const firstOrderOf = ({ type = 'text' }: Pick<Column<never>, 'type'>) =>
  type === 'text' ? 'asc' : 'desc';
