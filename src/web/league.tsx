import { restoreTheme } from './ui/theme.ts';
import './styles/viewer.css';

restoreTheme();
