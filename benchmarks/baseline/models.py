from django.db import models


class HouseBalance(models.Model):
    currency = models.CharField(primary_key=True, max_length=8)
    balance = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.currency
