package io.tallyboard.files.mapping;

import io.tallyboard.files.value.CurrencySigns;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How column names are compared, and what some of them tell. */
public final class ColumnNames {
    private static final Pattern LAST_BRACKETS = Pattern.compile("[(\\[（]([^()\\[\\]（）]+)[)\\]）]$");
    private static final Pattern NOT_A_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern HARMLESS = Pattern.compile(
            "(billing|shipping|sales)?(country|region|channel)|market|segment|store|branch|device|payment(method)?|渠道|门店|店铺名称");
    private static final Pattern PERSONAL = Pattern.compile(".*(mail|phone|mobile|address|street|zip|postal|postcode).*"
            + "|(customer|buyer|client|user|recipient|billing|shipping|first|last|full|given|family|sur)?name"
            + "|customer|buyer|recipient|ip|.*(姓名|地址|电话|手机|邮箱|收货人).*");
    private static final Pattern STATUS_OR_REFUND =
            Pattern.compile(".*(status|refund|cancel|returned|状态|退款).*|(order|transaction)?type|orderstate");

    private ColumnNames() {}

    /** The same for names that differ only in case, spaces, punctuation, or a currency or number in brackets. */
    public static String key(String name) {
        Matcher brackets = LAST_BRACKETS.matcher(name);
        boolean dropped = brackets.find()
                && (brackets.group(1).matches("\\d+") || !currenciesIn(name).isEmpty());
        String kept = Normalizer.normalize(dropped ? name.substring(0, brackets.start()) : name, Normalizer.Form.NFKC);
        return NOT_A_LETTER_OR_DIGIT.matcher(kept.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** What the sign in a name such as {@code Total (€)} can mean. */
    public static List<String> currenciesIn(String name) {
        Matcher brackets = LAST_BRACKETS.matcher(name);
        return brackets.find() ? CurrencySigns.meaningsOf(brackets.group(1)) : List.of();
    }

    /** The column that a user means: the one with exactly this name, or else one like it; -1 if there is none. */
    public static int find(List<String> columns, String name) {
        int exact = columns.indexOf(name.strip());
        String key = key(name);
        return exact >= 0 || key.isEmpty()
                ? exact
                : columns.stream().map(ColumnNames::key).toList().indexOf(key);
    }

    /** Whether it is sure to say nothing of a person, and so is stored without being asked for. */
    public static boolean isHarmless(String name) {
        return HARMLESS.matcher(key(name)).matches();
    }

    public static boolean isPersonal(String name) {
        return PERSONAL.matcher(key(name)).matches();
    }

    static boolean isStatusOrRefund(String name) {
        return STATUS_OR_REFUND.matcher(key(name)).matches();
    }
}
