import { Menu } from '@mantine/core';
import { useRef } from 'react';
import { Icon } from '../Icon.tsx';
import './admin.css';

export interface RowAction {
  label: string;
  run: () => void;
  isDanger?: boolean;
}

/** An action that does not apply to the row is given as false. */
export function RowMenu({ name, actions }: { name: string; actions: (RowAction | false)[] }) {
  const button = useRef<HTMLButtonElement>(null);

  function choose({ run }: RowAction) {
    // A dialog gives the focus back to where it found it.
    button.current?.focus();
    run();
  }

  return (
    <Menu
      position="bottom-end"
      withinPortal={false}
      returnFocus
      withInitialFocusPlaceholder={false}
      classNames={{ dropdown: 'admin-menu' }}
    >
      <Menu.Target>
        <button
          ref={button}
          type="button"
          className="icon-button"
          aria-label={`Actions for ${name}`}
        >
          <Icon name="more" />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        {actions
          .filter((action) => action !== false)
          .map((action) => (
            <Menu.Item
              key={action.label}
              data-danger={action.isDanger}
              onClick={() => choose(action)}
            >
              {action.label}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}
