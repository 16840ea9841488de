from casino.staff.password_validators import PasswordIsNotTheName, PasswordIsNotTheOneHandedOver

__all__ = ["PasswordIsNotTheName", "PasswordIsNotTheOneHandedOver"]
