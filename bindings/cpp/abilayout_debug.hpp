// Part of abilayout.hpp: types from the debug information of a binary.

#ifndef ABILAYOUT_DEBUG_HPP
#define ABILAYOUT_DEBUG_HPP

#include "abilayout_context.hpp"

namespace abl {

/// The triple of a binary that need not have debug information.
inline std::string triple_of_binary(const char *path) { return detail::text(abl_debug_read_triple, path); }

/// The debug information of one binary.
class Debug {
public:
    /// `directories` are where to look for separate debug files.
    explicit Debug(const char *path, const std::vector<const char *> &directories = {}) {
        auto options = sized<abl_debug_options>();
        options.directories = directories.data();
        options.directory_count = directories.size();
        handle_.reset(detail::output<abl_debug *>(abl_debug_new, path, &options));
    }

    const abl_debug *get() const noexcept { return handle_.get(); }

    /// The target of the contexts that its types can go into.
    Target target() const {
        return {abl_debug_get_triple(get()), detail::output<abl_target_options>(abl_debug_get_target_options, get())};
    }

    Type import_type(Context &context, const char *name) const {
        return detail::output<Type>(abl_debug_import_type, get(), context.get(), name);
    }

    void import_records(Context &context) const { check(abl_debug_import_records, get(), context.get()); }

    /// The layouts that a name has. Their strings live as long as the range.
    Range<abl_namesake> namesakes(const char *name) const {
        const auto list = detail::shared(abl_namesakes_free, abl_namesakes_new, get(), name);
        return detail::range<abl_namesake>(abl_namesakes_get_count(list.get()), abl_namesakes_get_item, list);
    }

private:
    Owned<abl_debug, abl_debug_free> handle_;
};

} // namespace abl

#endif
