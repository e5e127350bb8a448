package io.tallyboard.files.mapping;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a column can be read as, with the names that it usually has, the likeliest first. */
public enum Role {
    ORDER_ID("""
            order id, order number, order no, order nr, order num, order, order ref, order reference, order code,
            invoice no, invoice id, invoice number, invoice, transaction id, transaction no, transaction number,
            receipt id, receipt no, receipt number, sale id, amazon order id, 订单编号, 订单号, 订单id, 主订单编号, 訂單編號,
            单号, 交易号, 注文番号, bestellnummer, bestellnr, auftragsnummer, rechnungsnummer, numéro de commande, commande,
            número de pedido, pedido, id"""),
    TIMESTAMP("""
            timestamp, order timestamp, order datetime, order date, ordered at, processed at, created at, invoice date,
            order purchase timestamp, purchase date, transaction date, sale date, sales date, date created, order created,
            created date, created time, create time, created, placed at, datetime, date, event time, order time,
            transaction time, time, ts, day, paid at, date paid, 订单创建时间, 下单时间, 订单时间, 创建时间, 订单日期, 下单日期, 交易时间,
            交易日期, 销售日期, 日期, 时间, 訂單日期, 订单付款时间, 付款时间, 支付时间, 注文日時, 注文日, bestelldatum, datum, date de commande,
            fecha"""),
    /** The second of two columns that together give the timestamp. */
    TIME_OF_DAY("""
            order time, invoice time, transaction time, sale time, time of day, time, 下单时间, 订单时间, 交易时间, 时间, uhrzeit,
            zeit, heure, hora"""),
    USER_ID("""
            user id, customer id, buyer id, client id, member id, customer no, customer number, user, customer email,
            buyer email, billing email, email, email address, 用户id, 客户id, 买家id, 会员id, 用户编号, 客户编号, 会员编号,
            买家会员名, 顧客id, kundennummer, kundennr"""),
    CATEGORY("""
            category, product category, category name, item category, product line, product type, department, 类目, 商品类目,
            品类, 商品品类, 类别, 商品类别, 分类, 商品分类, カテゴリ, kategorie, warengruppe, catégorie, categoría"""),
    PRODUCT("""
            product, product name, product title, item name, item title, lineitem name, item, description, item description,
            product description, 商品名称, 商品标题, 宝贝标题, 产品名称, 商品, 产品, 商品名, produkt, artikel, produit, producto, sku,
            product id, stock code"""),
    QUANTITY("""
            quantity, qty, lineitem quantity, item quantity, order quantity, quantity ordered, quantity purchased,
            quantity sold, units, units sold, 数量, 购买数量, 商品数量, 宝贝总数量, 數量, menge, anzahl, quantité, cantidad"""),
    UNIT_PRICE("""
            unit price, price, price each, price per unit, lineitem price, item price, product price, 单价, 商品单价, 价格,
            商品价格, 單價, 単価, einzelpreis, stückpreis, preis, prix unitaire, prix, precio unitario, precio"""),
    AMOUNT("""
            amount, total, line total, line amount, item total, subtotal, sales, net sales, gross sales, total sales,
            sales amount, sale amount, revenue, gmv, total amount, total price, order total, order amount, order value,
            order total amount, order subtotal, order subtotal amount, grand total, net amount, gross amount, amount paid,
            paid amount, 金额, 总金额, 订单金额, 销售额, 销售金额, 商品金额, 成交金额, 总价, 实付金额, 支付金额, 买家实际支付金额, 买家应付货款,
            金額, betrag, gesamtbetrag, gesamtpreis, summe, umsatz, montant, importe"""),
    CURRENCY("currency, currency code, order currency, 币种, 货币, währung, devise, moneda"),
    TYPE("type, event type, transaction type"),
    EVENT_ID("event id"),
    VERSION(""),
    ORDER_DISCOUNT("order discount"),
    /** Money given back, as a positive number beside the order. Read only when mapped. */
    REFUND(""),
    /** A JSON object of attributes, as our own CSV export has. */
    ATTRIBUTES("");

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList() is unmodifiable.
    private final List<String> usualNames;

    Role(String usualNames) {
        this.usualNames = Arrays.stream(usualNames.split(","))
                .map(ColumnNames::key)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The name that users write in {@code --map}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** 0 for the likeliest name; -1 for one that is not usual for this role. */
    public int rankOf(String column) {
        return usualNames.indexOf(ColumnNames.key(column));
    }

    Stream<String> usualKeys() {
        return usualNames.stream();
    }

    boolean belongsToALine() {
        return this == CATEGORY || this == PRODUCT || this == QUANTITY || this == UNIT_PRICE || this == AMOUNT;
    }
}
