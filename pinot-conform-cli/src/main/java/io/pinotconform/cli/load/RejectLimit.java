package io.pinotconform.cli.load;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How many rejects a load may have: a count, or a percentage of the records read. */
record RejectLimit(BigDecimal amount, boolean isPercentage) {
    static final RejectLimit NONE = new RejectLimit(BigDecimal.ZERO, false);
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** A percentage above 0 cannot be judged until all is read. */
    boolean isExceededEarly(long rejects) {
        return (!isPercentage || amount.signum() == 0) && isExceeded(rejects, 0);
    }

    boolean isExceeded(long rejects, long records) {
        BigDecimal allowed =
                isPercentage ? amount.multiply(BigDecimal.valueOf(records)).movePointLeft(2) : amount;
        return BigDecimal.valueOf(rejects).compareTo(allowed) > 0;
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (isPercentage ? "%" : "");
    }

    static final class Converter implements ITypeConverter<RejectLimit> {
        @Override
        public RejectLimit convert(String text) {
            if (text.matches("\\d+|\\d*\\.?\\d+ ?%")) {
                RejectLimit limit =
                        new RejectLimit(new BigDecimal(text.replace("%", "").strip()), text.endsWith("%"));
                if (!limit.isPercentage || limit.amount.compareTo(HUNDRED) <= 0) {
                    return limit;
                }
            }
            throw new TypeConversionException("write a count such as 100, or a percentage up to 100% such as 0.5%");
        }
    }
}
