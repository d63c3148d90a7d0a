package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import java.util.List;

/**
 * What {@link Related} and {@link RelatedList} share.
 *
 * @param stated whether the server said what the relationship holds, as opposed to omitting it or sending only a link
 */
public record Relationship(ApiObject owner, String key, boolean stated, List<Value> targets, Document document) {
    public List<String> member(String name) {
        return targets.stream()
                .flatMap(target -> target.find(name).stream())
                .map(Document::idText)
                .toList();
    }

    public boolean isLoaded() {
        return stated && targets.stream().map(document::resolve).allMatch(found -> found.isPresent());
    }

    public List<Value> objects() {
        if (!isLoaded()) {
            throw new WaybillException("The \"" + key + "\" of " + owner + " is not loaded. "
                    + "Ask for it as an include when reading, or read it by its id.");
        }
        return targets.stream()
                .flatMap(target -> document.resolve(target).stream())
                .toList();
    }

    @Override
    public String toString() {
        return key + (stated ? member("id") : "[not stated]");
    }
}
