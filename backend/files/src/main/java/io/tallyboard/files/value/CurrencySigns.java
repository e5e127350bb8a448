package io.tallyboard.files.value;

import java.text.Normalizer;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What may stand beside an amount, and which currencies it can mean. */
public final class CurrencySigns {
    private static final Map<String, List<String>> MEANINGS = meanings(
            "$ USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP BRL UYU",
            "€ EUR",
            "£ GBP EGP",
            "¥ CNY JPY",
            "元 CNY TWD HKD",
            "RMB CNY",
            "CN¥ CNY",
            "JP¥ JPY",
            "円 JPY",
            "US$ USD",
            "C$ CAD",
            "CA$ CAD",
            "A$ AUD",
            "AU$ AUD",
            "NZ$ NZD",
            "S$ SGD",
            "HK$ HKD",
            "NT$ TWD",
            "MX$ MXN",
            "R$ BRL",
            "₹ INR",
            "RS INR PKR LKR NPR",
            "₩ KRW",
            "₽ RUB",
            "₺ TRY",
            "₫ VND",
            "₪ ILS",
            "₱ PHP",
            "₦ NGN",
            "₴ UAH",
            "฿ THB",
            "KR SEK NOK DKK ISK",
            "FR CHF",
            "ZŁ PLN",
            "KČ CZK",
            "FT HUF",
            "LEI RON",
            "RP IDR",
            "RM MYR",
            "R ZAR");

    private CurrencySigns() {}

    /** ISO 4217 codes, the likeliest first; none if this is not a currency's sign or code. */
    public static List<String> meaningsOf(String sign) {
        String plain = Normalizer.normalize(sign, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[. ]", "");
        return MEANINGS.getOrDefault(plain, List.of());
    }

    private static Map<String, List<String>> meanings(String... entries) {
        Map<String, List<String>> meanings = new HashMap<>();
        for (Currency currency : Currency.getAvailableCurrencies()) {
            meanings.put(currency.getCurrencyCode(), List.of(currency.getCurrencyCode()));
        }
        for (String entry : entries) {
            List<String> words = List.of(entry.split(" ", -1));
            meanings.put(words.get(0), words.subList(1, words.size()));
        }
        return meanings;
    }
}
