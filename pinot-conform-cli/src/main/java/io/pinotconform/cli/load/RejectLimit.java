package io.pinotconform.cli.load;

import java.math.BigDecimal;

/** How many rejects a load may have: a count, or a percentage of the records read. */
public record RejectLimit(BigDecimal amount, boolean isPercentage) {
    public static final RejectLimit NONE = new RejectLimit(BigDecimal.ZERO, false);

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
}
