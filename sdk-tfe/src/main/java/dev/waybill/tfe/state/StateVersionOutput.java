package dev.waybill.tfe.state;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/** One root output of a state. A sensitive one gives its value only as a secret. */
public final class StateVersionOutput extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StateVersionOutput(ApiObject source) {
        super(source);
    }

    /** Returns the name from the output block. */
    public String name() {
        return text("name");
    }

    /** Tells whether the output is marked as sensitive. */
    public boolean sensitive() {
        return flag("sensitive");
    }

    /** Returns the rough type, such as {@code string} or {@code array}. */
    public Optional<String> type() {
        return optionalText("type");
    }

    /** Returns Terraform's own type in its JSON form, such as {@code ["list","string"]}. */
    public Value detailedType() {
        return json("detailed-type");
    }

    /**
     * Returns the value, which is any JSON, with its numbers exact.
     *
     * @throws WaybillException if the output is sensitive: use {@link #secretValue()}
     */
    public Value value() {
        Value value = json("value");
        if (sensitive()) {
            throw new WaybillException("The output " + Text.quote(name()) + " is sensitive. Use secretValue().");
        }
        return value;
    }

    /**
     * Returns the value of any output as a secret: a string as it is, and anything else as JSON. Empty if it is null or
     * withheld, as sensitive ones are in lists; {@link StateVersionOutputs#read} reveals those.
     */
    public Optional<Secret> secretValue() {
        return read("value", "JSON", value -> Secret.of(value.isString() ? value.asString() : value.toJson()));
    }
}
