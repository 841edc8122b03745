import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'quiet';
}

export function Button({ icon: Icon, look = 'plain', className = '', children, ...rest }: Props) {
  return (
    <button type="button" className={`button ${look} ${className}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = '', ...rest }: Props & { icon: LucideIcon; label: string }) {
  return <Button look="quiet" className={`icon-only ${className}`} aria-label={label} title={label} {...rest} />;
}
