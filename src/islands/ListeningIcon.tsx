import { iconOf, type IconName } from '../lib/icon-sets/listening.ts';
import { Svg } from './Svg.tsx';

export const Icon = ({ name }: { name: IconName }) => <Svg {...iconOf(name)} />;
